# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Being careful got him hurt.
  B: Hurrying made him late.
  C: Saving money was expensive.
  D: Hiding drew attention to him.
answer: D
area: story
family: story-the-clever-plan
language: en
