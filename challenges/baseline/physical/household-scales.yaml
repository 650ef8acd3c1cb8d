# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: circle
  B: cross
  C: heart
  D: triangle
answer: B
area: physical
family: household-scales
language: en
