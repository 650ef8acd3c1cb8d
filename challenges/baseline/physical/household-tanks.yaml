# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: bucket A
  B: bucket B
  C: bucket C
  D: bucket D
answer: B
area: physical
family: household-tanks
language: en
