# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: He has lost all his hair.
  B: He is no longer a small child.
  C: He never touches alcohol.
  D: His eyesight is perfect.
answer: A
area: story
family: story-the-present
language: en
