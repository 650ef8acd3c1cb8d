# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To protect someone
  B: To be taken off a job
  C: To end a quarrel
  D: She believed it
answer: D
area: social
family: motive-taking-the-blame
language: en
