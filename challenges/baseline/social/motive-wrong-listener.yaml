# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: graded
criteria:
- description: Says that the woman made the lemon cake that he criticised
  points: 60
- description: Says that he meant to help or to chat, or did not know that it was hers
  points: 40
area: social
family: motive-wrong-listener
language: en
