# Model-written and unpiloted.
# Generator: cloze, difficulty 3.
kind: choice
options:
  A: ankle
  B: thumb
  C: neck
  D: tongue
answer: D
area: language
family: cloze-injury
language: en
