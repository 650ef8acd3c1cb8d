# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: lines joining dots 1-5, 2-4, 2-6, 3-6, 4-7, 5-8, 5-9, 7-8, in reading order
  B: lines joining dots 1-4, 1-5, 2-4, 3-6, 5-7, 5-8, 5-9, 7-8, in reading order
  C: lines joining dots 1-5, 2-4, 2-6, 3-6, 5-7, 5-8, 5-9, 7-8, in reading order
  D: lines joining dots 1-4, 1-5, 2-4, 3-6, 4-7, 5-8, 5-9, 7-8, in reading order
answer: B
area: spatial
family: moves-overlay
language: en
