# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: number
answer: 9
tolerance: 0
area: spatial
family: moves-cubes
language: en
