# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 13
tolerance: 0
area: arithmetic
family: problem-rounding-up
language: en
