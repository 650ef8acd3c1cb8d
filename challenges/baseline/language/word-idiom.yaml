# Model-written and unpiloted.
# Generator: words, difficulty 3.
kind: choice
options:
  A: revealed a secret
  B: ended a quarrel
  C: worked very late
  D: acted too soon
answer: A
area: language
family: word-idiom
language: en
