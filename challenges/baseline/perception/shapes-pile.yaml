# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: strip A
  B: strip B
  C: strip C
  D: strip D
answer: A
area: perception
family: shapes-pile
language: en
