# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 4
tolerance: 0
area: arithmetic
family: problem-left-over
language: en
