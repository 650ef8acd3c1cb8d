# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: graded
criteria:
- description: Accounts for the pyjamas, such as that he meant to be out for only a moment. Any believable
    cause counts, whether stated or plainly implied.
  points: 35
- description: Accounts for the bin, such as that he went to empty it or fetch it, or means to stand
    on it. Any believable cause counts, whether stated or plainly implied.
  points: 35
- description: Accounts for the window, such as that he is locked out. Any believable cause counts,
    whether stated or plainly implied.
  points: 30
area: invention
family: explain-the-man-in-slippers
language: en
