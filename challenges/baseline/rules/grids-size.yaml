# Model-written and unpiloted.
# Generator: grids, difficulty 2.
kind: choice
options:
  A: rows .#... / ..... / +..#. / +..#. / ++... (# is black, + is grey)
  B: 'rows ..... / ..... / #.... / #.... / ##... (# is black, + is grey)'
  C: 'rows .+... / ..... / #..+. / #..+. / ##... (# is black, + is grey)'
  D: 'rows .+... / ..... / #..#. / #..#. / ##... (# is black, + is grey)'
answer: B
area: rules
family: grids-size
language: en
