# Model-written and unpiloted.
# Generator: games, difficulty 3.
kind: choice
options:
  A: row 1, column 5
  B: row 4, column 3
  C: row 3, column 5
  D: row 4, column 2
answer: B
area: rules
family: game-winning-shape
language: en
