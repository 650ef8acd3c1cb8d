# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 23
tolerance: 0
unit: dollars
area: arithmetic
family: problem-change
language: en
