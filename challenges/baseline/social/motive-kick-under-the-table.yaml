# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: Offer to pay
  B: Stop talking
  C: Stay awake
  D: Say thank you
answer: C
area: social
family: motive-kick-under-the-table
language: en
