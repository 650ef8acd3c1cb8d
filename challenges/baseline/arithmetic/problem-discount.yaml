# Model-written and unpiloted.
# Generator: word-problems, difficulty 3.
kind: number
answer: 112
tolerance: 0
unit: dollars
area: arithmetic
family: problem-discount
language: en
