# Model-written and unpiloted.
# Generator: cloze, difficulty 3.
kind: choice
options:
  A: Wednesday
  B: Friday
  C: Tuesday
  D: Thursday
answer: B
area: language
family: cloze-parcel
language: en
