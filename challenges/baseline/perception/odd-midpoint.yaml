# Model-written and unpiloted.
# Generator: odd-one-out, difficulty 2.
kind: choice
options:
  A: the top left picture
  B: the top middle picture
  C: the top right picture
  D: the bottom left picture
  E: the bottom middle picture
  F: the bottom right picture
answer: A
area: perception
family: odd-midpoint
language: en
