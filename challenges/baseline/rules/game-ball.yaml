# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: number
answer: 6
tolerance: 0
area: rules
family: game-ball
language: en
