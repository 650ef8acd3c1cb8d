# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: choice
options:
  A: Fewer people use her street.
  B: Someone is stealing from the till.
  C: Her bread has got worse.
  D: A rival has opened nearby.
answer: B
area: invention
family: explain-the-quiet-bakery
language: en
