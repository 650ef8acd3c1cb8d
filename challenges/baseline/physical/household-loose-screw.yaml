# Model-written and unpiloted.
# Generator: household, difficulty 3.
kind: graded
criteria:
- description: Packs the hole with something such as matches, toothpicks or foil, then puts the screw
    back
  points: 60
- description: Says that the hole has worn too wide, or that the packing gives the thread something
    to grip
  points: 40
area: physical
family: household-loose-screw
language: en
