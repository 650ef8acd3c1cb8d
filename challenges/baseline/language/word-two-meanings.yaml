# Model-written and unpiloted.
# Generator: words, difficulty 3.
kind: choice
options:
  A: match
  B: palm
  C: seal
  D: crane
answer: B
area: language
family: word-two-meanings
language: en
