# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: '"I am never short of company."'
  B: '"It even has running water."'
  C: '"Everything is within easy reach."'
  D: '"I need never pay for a fridge."'
answer: B
area: story
family: story-the-bright-side
language: en
