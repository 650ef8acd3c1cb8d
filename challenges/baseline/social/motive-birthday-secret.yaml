# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: Something to ride
  B: Something to wear
  C: Something to read
  D: Nothing at all
answer: A
area: social
family: motive-birthday-secret
language: en
