# Model-written and unpiloted.
# Generator: matrices, difficulty 2.
kind: choice
options:
  A: grey star inside a square
  B: black square inside a star
  C: black star inside a square
  D: black triangle inside a square
  E: grey triangle inside a square
  F: grey square inside a star
answer: A
area: patterns
family: matrices-inside-out
language: en
