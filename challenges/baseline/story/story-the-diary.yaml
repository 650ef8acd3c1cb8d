# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: choice
options:
  A: Her father has lost his job.
  B: A baby is on the way.
  C: The family is moving house.
  D: Her parents are planning a surprise.
answer: B
area: story
family: story-the-diary
language: en
