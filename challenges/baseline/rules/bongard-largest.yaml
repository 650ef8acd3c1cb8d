# Model-written and unpiloted.
# Generator: bongard, difficulty 3.
kind: choice
options:
  A: the first picture
  B: the second picture
  C: the third picture
  D: the fourth picture
answer: D
area: rules
family: bongard-largest
language: en
