# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: number
answer: 2
tolerance: 0
area: spatial
family: moves-turns
language: en
