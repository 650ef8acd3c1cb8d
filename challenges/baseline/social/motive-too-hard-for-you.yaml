# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To make her read it
  B: To keep it for himself
  C: It was simply true
  D: To stop her finding something
answer: B
area: social
family: motive-too-hard-for-you
language: en
