# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 32
tolerance: 0
area: arithmetic
family: sum-percentage
language: en
