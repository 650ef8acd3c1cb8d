# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: graded
criteria:
- description: Accounts for why the shirt and shorts both changed, such as being washed or soaked
    in the same load. Any believable cause counts, whether stated or plainly implied.
  points: 35
- description: Accounts for where the pink came from, such as the scarf's dye. Any believable cause
    counts, whether stated or plainly implied.
  points: 35
- description: Accounts for why the scarf is paler, such as that its colour ran. Any believable cause
    counts, whether stated or plainly implied.
  points: 30
area: invention
family: explain-the-pink-shirts
language: en
