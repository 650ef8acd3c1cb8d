# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: choice
options:
  A: The water pipes
  B: A small animal in the roof
  C: A loose shutter swinging
  D: A neighbour doing repairs
answer: C
area: invention
family: explain-the-night-noise
language: en
