# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: X anticlockwise, Y anticlockwise
  B: X anticlockwise, Y clockwise
  C: X clockwise, Y clockwise
  D: X clockwise, Y anticlockwise
answer: D
area: physical
family: household-belts
language: en
