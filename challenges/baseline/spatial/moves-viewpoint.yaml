# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: cross
  B: heart
  C: triangle
  D: star
answer: C
area: spatial
family: moves-viewpoint
language: en
