# Model-written and unpiloted.
# Generator: matrices, difficulty 2.
kind: choice
options:
  A: grey square times 5
  B: grey square times 7
  C: grey square times 4
  D: grey square times 6
answer: A
area: patterns
family: matrices-sum
language: en
