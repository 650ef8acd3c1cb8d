# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: He will soon need an umbrella.
  B: He will have to swim home.
  C: He is in danger of being bitten.
  D: He will have no lunch.
answer: C
area: story
family: story-the-picnic
language: en
