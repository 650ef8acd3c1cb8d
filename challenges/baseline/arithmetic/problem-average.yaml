# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 28
tolerance: 0
area: arithmetic
family: problem-average
language: en
