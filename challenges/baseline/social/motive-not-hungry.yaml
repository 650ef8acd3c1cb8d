# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To hide that he was short of money
  B: To leave enough for someone else
  C: To save room for a later meal
  D: He doubted that the food was safe
answer: C
area: social
family: motive-not-hungry
language: en
