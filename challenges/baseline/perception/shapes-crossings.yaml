# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: number
answer: 7
tolerance: 0
area: perception
family: shapes-crossings
language: en
