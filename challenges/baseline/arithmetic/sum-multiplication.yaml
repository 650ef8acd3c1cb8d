# Model-written and unpiloted.
# Generator: arithmetic, difficulty 3.
kind: number
answer: 222
tolerance: 0
area: arithmetic
family: sum-multiplication
language: en
