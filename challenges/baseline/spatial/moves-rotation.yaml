# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: 'squares in rows #### / #.#., turned 90 degrees'
  B: 'squares in rows #### / .#.#, turned 90 degrees'
  C: 'squares in rows .## / ..# / ###, turned 180 degrees'
  D: 'squares in rows ##. / #.. / ###, turned 180 degrees'
answer: C
area: spatial
family: moves-rotation
language: en
