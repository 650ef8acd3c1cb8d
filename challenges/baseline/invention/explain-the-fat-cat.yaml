# Model-written and unpiloted.
# Generator: abduction, difficulty 3.
kind: graded
criteria:
- description: Accounts for the weight, by food from somewhere else. Any believable cause counts,
    whether stated or plainly implied.
  points: 35
- description: Accounts for the uneaten food, such as that it is already full. Saying that it eats
    elsewhere is enough. Any believable cause counts, whether stated or plainly implied.
  points: 35
- description: Accounts for the collar, such as that whoever feeds it takes it for a stray or for
    their own. Any believable cause counts, whether stated or plainly implied.
  points: 30
area: invention
family: explain-the-fat-cat
language: en
