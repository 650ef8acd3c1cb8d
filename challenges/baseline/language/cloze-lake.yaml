# Model-written and unpiloted.
# Generator: cloze, difficulty 3.
kind: choice
options:
  A: into
  B: across
  C: away from
  D: around
answer: A
area: language
family: cloze-lake
language: en
