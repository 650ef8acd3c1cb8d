# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: 'clockwise: can, cone, white box, dark box'
  B: 'clockwise: cone, can, white box, dark box'
  C: 'clockwise: dark box, white box, can, cone'
  D: 'clockwise: dark box, white box, cone, can'
answer: A
area: spatial
family: moves-plan
language: en
