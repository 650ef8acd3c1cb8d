# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Too Much of a Good Thing
  B: Someone Else Got There First
  C: The Label Was Wrong
  D: Enough for One Very Small Pie
answer: B
area: story
family: story-the-apple-tree
language: en
