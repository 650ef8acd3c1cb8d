# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: choice
options:
  A: white triangle 2
  B: white circle 8
  C: black star 3
  D: white triangle 8
answer: C
area: rules
family: game-legal-card
language: en
