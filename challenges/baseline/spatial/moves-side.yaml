# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: towers 1, 2, 3 high
  B: towers 3, 2, 1 high
  C: towers 1, 3, 2 high
  D: towers 2, 3, 1 high
answer: D
area: spatial
family: moves-side
language: en
