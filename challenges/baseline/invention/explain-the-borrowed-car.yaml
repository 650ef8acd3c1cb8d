# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: choice
options:
  A: Driving a bride to her wedding
  B: Moving some furniture
  C: A trip to the seaside
  D: Taking a pet to the vet
answer: C
area: invention
family: explain-the-borrowed-car
language: en
