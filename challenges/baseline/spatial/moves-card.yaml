# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: square A
  B: square B
  C: square C
  D: square D
answer: D
area: spatial
family: moves-card
language: en
