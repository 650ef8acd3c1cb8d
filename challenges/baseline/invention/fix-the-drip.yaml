# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: graded
criteria:
- description: The water ends up in the pan, or is kept off the floor all night in another workable
    way.
  points: 50
- description: Listed things stop her hearing the drips, such as the towel in the pan, string for
    the water to run down, or the towel round her ears. Any workable way counts.
  points: 50
area: invention
family: fix-the-drip
language: en
