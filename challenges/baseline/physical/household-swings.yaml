# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: weight A
  B: weight B
  C: weight C
  D: weight D
answer: D
area: physical
family: household-swings
language: en
