# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: graded
criteria:
- description: Moves the brackets in from the ends, or moves the books out to sit over the brackets
  points: 60
- description: Says that the unsupported stretch is shorter, or that the weight is nearer to a support
  points: 40
area: physical
family: household-sagging-shelf
language: en
