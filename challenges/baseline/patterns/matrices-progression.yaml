# Model-written and unpiloted.
# Generator: matrices, difficulty 3.
kind: choice
options:
  A: grey star times 4
  B: grey cross times 4
  C: grey star times 1
  D: grey star times 5
  E: grey cross times 5
  F: grey cross times 1
answer: D
area: patterns
family: matrices-progression
language: en
