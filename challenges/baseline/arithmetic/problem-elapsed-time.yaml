# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 75
tolerance: 0
unit: minutes
area: arithmetic
family: problem-elapsed-time
language: en
