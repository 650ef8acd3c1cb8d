# Model-written and unpiloted.
# Generator: words, difficulty 3.
kind: choice
options:
  A: paper
  B: author
  C: library
  D: reader
answer: D
area: language
family: word-analogy
language: en
