# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: holes at row and column 3 2, 4 2 of 6
  B: holes at row and column 3 1, 3 6, 4 1, 4 6 of 6
  C: holes at row and column 3 1, 4 1 of 6
  D: holes at row and column 3 2, 3 5, 4 2, 4 5 of 6
answer: B
area: spatial
family: moves-punch
language: en
