# Model-written and unpiloted.
# Generator: matrices, difficulty 3.
kind: choice
options:
  A: large grey star
  B: large black triangle
  C: large black cross
  D: large grey triangle
  E: large grey cross
  F: large black star
answer: F
area: patterns
family: matrices-one-of-each
language: en
