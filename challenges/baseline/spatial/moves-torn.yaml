# Model-written and unpiloted.
# Generator: shape-moves, difficulty 2.
kind: choice
options:
  A: piece with depths 6 3 3 6 3 from left to right
  B: piece with depths 3 3 3 3 6 from left to right
  C: piece with depths 6 3 3 3 3 from left to right
  D: piece with depths 3 6 3 3 6 from left to right
answer: D
area: spatial
family: moves-torn
language: en
