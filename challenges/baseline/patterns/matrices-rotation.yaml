# Model-written and unpiloted.
# Generator: matrices, difficulty 2.
kind: choice
options:
  A: arrow from a grey square to the bottom left
  B: arrow from a grey square to the left
  C: arrow from a grey square to the bottom
  D: arrow from a grey square to the bottom right
answer: C
area: patterns
family: matrices-rotation
language: en
