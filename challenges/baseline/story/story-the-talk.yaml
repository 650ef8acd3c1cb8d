# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Eating less sugar
  B: Keeping the town clean
  C: Being ready for bad weather
  D: Never being late
answer: A
area: story
family: story-the-talk
language: en
