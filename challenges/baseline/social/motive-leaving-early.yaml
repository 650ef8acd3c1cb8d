# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: She felt like an outsider
  B: She feared an accident at home
  C: She felt ill
  D: To avoid someone
answer: D
area: social
family: motive-leaving-early
language: en
