# Model-written and unpiloted.
# Generator: grids, difficulty 3.
kind: choice
options:
  A: 'rows ...... / .###.. / .#.#.. / .####. / ...#.. / ####.. (# is black, + is grey)'
  B: 'rows ...... / .#.#.. / .#.#.. / .#.##. / ...#.. / #..#.. (# is black, + is grey)'
  C: 'rows ...... / .#.#.. / .+.+.. / .#.+#. / ...+.. / #..#.. (# is black, + is grey)'
  D: 'rows ...... / .#+#.. / .+.+.. / .#++#. / ...+.. / #++#.. (# is black, + is grey)'
answer: A
area: rules
family: grids-connect
language: en
