# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: number
answer: 9
tolerance: 0
area: perception
family: shapes-corners
language: en
