# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: place A
  B: place B
  C: place C
  D: place D
answer: A
area: spatial
family: moves-net
language: en
