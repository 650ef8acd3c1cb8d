# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: graded
criteria:
- description: Says or clearly implies that she took far longer than she promised, or that he waited
    ages.
  points: 60
- description: Links the long wait to the picture, by mentioning the beard, the cobweb or his looking
    old.
  points: 40
area: story
family: story-five-minutes
language: en
