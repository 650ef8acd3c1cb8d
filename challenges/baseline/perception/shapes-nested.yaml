# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: number
answer: 3
tolerance: 0
area: perception
family: shapes-nested
language: en
