# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Do not carry too much at once.
  B: Look where you are going.
  C: Never leave your things unguarded.
  D: Check the weather before you start.
answer: D
area: story
family: story-moving-day
language: en
