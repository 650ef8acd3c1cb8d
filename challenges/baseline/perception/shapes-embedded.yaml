# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: outline through (0,0) (1,0) (2,1) (2,2) (1,1) (0,2) (0,1)
  B: outline through (0,0) (1,0) (2,0) (1,1) (1,2) (0,2) (0,1)
  C: outline through (0,0) (0,1) (1,2) (2,2) (2,1) (2,0) (1,1)
  D: outline through (0,0) (1,0) (2,0) (2,1) (2,2) (1,1) (0,1)
answer: C
area: perception
family: shapes-embedded
language: en
