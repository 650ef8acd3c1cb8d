# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: choice
options:
  A: Make a slope with a plank
  B: Empty it first
  C: Slide it along on a blanket
  D: Take it to pieces
answer: B
area: invention
family: fix-too-hard-to-move
language: en
