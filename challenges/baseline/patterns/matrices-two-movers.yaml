# Model-written and unpiloted.
# Generator: matrices, difficulty 3.
kind: choice
options:
  A: grey square, with the dot at the bottom right and the ring at the top
  B: grey square, with the dot at the left and the ring at the top left
  C: grey square, with the dot at the bottom right and the ring at the top left
  D: grey square, with the dot at the left and the ring at the top
answer: D
area: patterns
family: matrices-two-movers
language: en
