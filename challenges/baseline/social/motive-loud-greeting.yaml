# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To give a warning
  B: To be heard over a noise
  C: He has poor hearing
  D: To remind someone of his name
answer: A
area: social
family: motive-loud-greeting
language: en
