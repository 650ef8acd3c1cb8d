# Model-written and unpiloted.
# Generator: shape-moves, difficulty 3.
kind: choice
options:
  A: 'squares in rows #... / #### / .##.'
  B: 'squares in rows .##. / #### / #...'
  C: 'squares in rows .##. / #### / ...#'
  D: 'squares in rows ...# / #### / .##.'
answer: C
area: spatial
family: moves-reflection
language: en
