# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: picture A
  B: picture B
  C: picture C
  D: picture D
answer: D
area: physical
family: household-lever
language: en
