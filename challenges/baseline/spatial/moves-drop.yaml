# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: row A
  B: row B
  C: row C
  D: row D
  E: row E
  F: row F
answer: B
area: spatial
family: moves-drop
language: en
