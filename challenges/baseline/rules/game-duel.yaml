# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: number
answer: 10
tolerance: 0
area: rules
family: game-duel
language: en
