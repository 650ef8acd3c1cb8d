# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 25
tolerance: 0
area: arithmetic
family: sum-missing-factor
language: en
