# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To escape attention
  B: To head off an argument
  C: To keep a secret from slipping out
  D: To keep them from leaving
answer: D
area: social
family: motive-more-tea
language: en
