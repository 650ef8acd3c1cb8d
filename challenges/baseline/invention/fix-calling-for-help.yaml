# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: choice
options:
  A: A bicycle lamp
  B: A heap of white pebbles
  C: A shaving mirror
  D: A pan and a spoon
answer: D
area: invention
family: fix-calling-for-help
language: en
