# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: mark A
  B: mark B
  C: mark C
  D: mark D
  E: mark E
  F: mark F
answer: A
area: physical
family: household-seesaw
language: en
