# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: end A
  B: end B
  C: end C
  D: end D
  E: end E
answer: B
area: perception
family: shapes-tangle
language: en
