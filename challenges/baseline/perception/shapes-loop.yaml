# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: letter A
  B: letter B
  C: letter C
  D: letter D
answer: B
area: perception
family: shapes-loop
language: en
