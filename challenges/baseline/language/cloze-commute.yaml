# Model-written and unpiloted.
# Generator: cloze, difficulty 3.
kind: choice
options:
  A: rarely
  B: always
  C: usually
  D: never
answer: A
area: language
family: cloze-commute
language: en
