# Model-written and unpiloted.
# Generator: matrices, difficulty 2.
kind: choice
options:
  A: large grey square
  B: large black square
  C: large black circle
  D: large black triangle
  E: large grey triangle
  F: large grey circle
answer: C
area: patterns
family: matrices-cycle
language: en
