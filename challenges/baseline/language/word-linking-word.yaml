# Model-written and unpiloted.
# Generator: words, difficulty 3.
kind: choice
options:
  A: whose
  B: unless
  C: whether
  D: despite
answer: B
area: language
family: word-linking-word
language: en
