# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: choice
options:
  A: The power has been off.
  B: A pipe is dripping.
  C: The cat knocked something over.
  D: The roof leaks.
answer: A
area: invention
family: explain-the-puddle
language: en
