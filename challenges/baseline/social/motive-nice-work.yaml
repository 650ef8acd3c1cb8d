# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: Kind encouragement
  B: Real admiration
  C: Annoyed sarcasm
  D: Hidden envy
answer: B
area: social
family: motive-nice-work
language: en
