# Model-written and unpiloted.
# Generator: games, difficulty 2.
kind: number
answer: 33
tolerance: 0
area: rules
family: game-numerals
language: en
