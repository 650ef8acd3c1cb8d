# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: graded
criteria:
- description: Says that she believes that her son took it
  points: 40
- description: Says that he knew the hiding place without being told
  points: 60
area: social
family: motive-knowing-too-much
language: en
