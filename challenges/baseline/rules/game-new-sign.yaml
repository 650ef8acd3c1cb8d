# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: number
answer: 45
tolerance: 0
area: rules
family: game-new-sign
language: en
