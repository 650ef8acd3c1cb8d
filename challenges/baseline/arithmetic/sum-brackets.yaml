# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 198
tolerance: 0
area: arithmetic
family: sum-brackets
language: en
