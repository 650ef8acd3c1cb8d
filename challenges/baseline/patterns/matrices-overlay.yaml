# Model-written and unpiloted.
# Generator: matrices, difficulty 2.
kind: choice
options:
  A: grey cross with lines at the top, bottom, bottom left
  B: grey cross with lines at the top, bottom
  C: grey cross with lines at the top, right, bottom
  D: grey cross with lines at the top, right, bottom, bottom left
answer: B
area: patterns
family: matrices-overlay
language: en
