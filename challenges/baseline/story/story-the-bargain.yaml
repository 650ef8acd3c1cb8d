# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: '"It will guard your home."'
  B: '"It is a male."'
  C: '"It will stay small."'
  D: '"It will never steal food."'
answer: D
area: story
family: story-the-bargain
language: en
