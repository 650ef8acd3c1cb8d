# Model-written and unpiloted.
# Generator: bongard, difficulty 2.
kind: choice
options:
  A: the first picture
  B: the second picture
  C: the third picture
  D: the fourth picture
answer: C
area: rules
family: bongard-pointed-at
language: en
