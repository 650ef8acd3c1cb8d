# Model-written and unpiloted.
# Generator: motives, difficulty 3.
kind: choice
options:
  A: To build her confidence
  B: To have a reason to talk to her
  C: To check her skill
  D: To get out of a dull job
answer: A
area: social
family: motive-playing-helpless
language: en
