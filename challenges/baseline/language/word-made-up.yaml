# Model-written and unpiloted.
# Generator: words, difficulty 3.
kind: choice
options:
  A: revaskable
  B: misvasked
  C: prevasked
  D: overvasked
answer: C
area: language
family: word-made-up
language: en
