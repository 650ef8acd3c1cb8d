# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To bring the price down
  B: She suspects a fake
  C: She cannot afford it
  D: To buy it later as a surprise
answer: B
area: social
family: motive-walking-away
language: en
