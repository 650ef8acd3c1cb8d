# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: picture A
  B: picture B
  C: picture C
  D: picture D
answer: C
area: physical
family: household-spanner
language: en
