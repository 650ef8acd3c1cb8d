# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: number
answer: 13
tolerance: 0
area: rules
family: game-track
language: en
