# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 32
tolerance: 0
area: arithmetic
family: problem-backwards
language: en
