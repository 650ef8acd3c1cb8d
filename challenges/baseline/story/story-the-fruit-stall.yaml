# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Small losses add up.
  B: Honesty is rewarded.
  C: Do not judge by appearances.
  D: Greed can cost you everything.
answer: C
area: story
family: story-the-fruit-stall
language: en
