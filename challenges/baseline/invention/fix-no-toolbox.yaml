# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: choice
options:
  A: A bar of soap
  B: A pile of old newspapers
  C: A thin coin
  D: A rubber glove
answer: D
area: invention
family: fix-no-toolbox
language: en
