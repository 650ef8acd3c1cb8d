# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 43
tolerance: 0
unit: years
area: arithmetic
family: problem-ages
language: en
