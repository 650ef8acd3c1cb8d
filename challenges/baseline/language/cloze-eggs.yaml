# Model-written and unpiloted.
# Generator: cloze, difficulty 3.
kind: choice
options:
  A: none
  B: all
  C: one
  D: half
answer: C
area: language
family: cloze-eggs
language: en
