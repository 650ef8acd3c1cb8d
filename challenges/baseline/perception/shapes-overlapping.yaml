# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: number
answer: 5
tolerance: 0
area: perception
family: shapes-overlapping
language: en
