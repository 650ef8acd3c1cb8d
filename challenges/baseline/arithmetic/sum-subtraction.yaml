# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 218
tolerance: 0
area: arithmetic
family: sum-subtraction
language: en
