# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: graded
criteria:
- description: Says that she wants him to accept a ticket that he would refuse as a gift
  points: 50
- description: Says that this spares his pride, or keeps him from feeling pitied or in debt
  points: 50
area: social
family: motive-spare-ticket
language: en
