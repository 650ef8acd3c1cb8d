# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: choice
options:
  A: X clockwise, Y anticlockwise
  B: X clockwise, Y clockwise
  C: X anticlockwise, Y anticlockwise
  D: X anticlockwise, Y clockwise
answer: C
area: physical
family: household-gears
language: en
