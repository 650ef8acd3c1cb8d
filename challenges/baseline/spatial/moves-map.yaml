# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: corner A
  B: corner B
  C: corner C
  D: corner D
answer: B
area: spatial
family: moves-map
language: en
