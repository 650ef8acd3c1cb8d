# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: choice
options:
  A: Pollen from plants
  B: Someone's perfume
  C: Animal hair
  D: Household dust
answer: A
area: invention
family: explain-the-sneezes
language: en
