# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: graded
criteria:
- description: Says that the bird did come, or was right beside or behind him.
  points: 50
- description: Says that he missed it because he was busy with the book, or never looked up from it.
  points: 50
area: story
family: story-the-rare-bird
language: en
