# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: To weigh less
  B: To have lots of followers
  C: To live somewhere quieter
  D: To be a bit taller
answer: C
area: story
family: story-the-wish
language: en
