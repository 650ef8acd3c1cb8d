# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: circle
  B: star
  C: heart
  D: arrow
answer: D
area: perception
family: shapes-absent
language: en
