# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 16.98
tolerance: 0
area: arithmetic
family: sum-decimal-sum
language: en
