# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: The tough meat
  B: The small portions
  C: The high prices
  D: The slow service
answer: A
area: story
family: story-the-diner
language: en
