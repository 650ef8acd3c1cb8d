# Model-written and unpiloted.
# Generator: stories, difficulty 3.
kind: graded
criteria:
- description: Says or clearly implies that it was not true, or that he was getting wet.
  points: 40
- description: 'Gives a caring reason: he wanted her to stay dry, to keep the umbrella, or not to
    worry or feel guilty.'
  points: 60
area: story
family: story-one-umbrella
language: en
