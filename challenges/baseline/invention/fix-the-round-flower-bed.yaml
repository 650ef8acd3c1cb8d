# Model-written and unpiloted.
# Generator: resourcefulness, difficulty 3.
kind: graded
criteria:
- description: Keeps an even distance from a fixed middle with listed things, such as by circling
    a stick with the rope tight. Any workable way counts, but not judging by eye.
  points: 60
- description: Leaves a visible line with listed things, such as flour, a scratch or the rope laid
    down.
  points: 40
area: invention
family: fix-the-round-flower-bed
language: en
