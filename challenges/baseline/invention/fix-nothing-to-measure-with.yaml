# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: choice
options:
  A: An empty cup
  B: A 1 kg packet of sugar
  C: A song that she knows well
  D: A ball of string
answer: D
area: invention
family: fix-nothing-to-measure-with
language: en
