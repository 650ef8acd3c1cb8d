# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: mark A
  B: mark B
  C: mark C
  D: mark D
answer: B
area: physical
family: household-shadow
language: en
