# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: switch A
  B: switch B
  C: switch C
  D: switch D
  E: switch E
answer: B
area: physical
family: household-switches
language: en
