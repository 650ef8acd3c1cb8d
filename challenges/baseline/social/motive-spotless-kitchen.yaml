# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To put off other work
  B: To say sorry
  C: To hide what had happened
  D: To get a favour
answer: C
area: social
family: motive-spotless-kitchen
language: en
