# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: arrow
  B: star
  C: triangle
  D: heart
answer: B
area: perception
family: shapes-broken
language: en
