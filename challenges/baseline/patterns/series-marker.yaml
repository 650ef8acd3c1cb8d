# Model-written and unpiloted.
# Generator: letter-series, difficulty 2.
# Kt 23.17; program X:F Y:N loop X-1 Y=
kind: text
accept:
- answer: C
  points: 100
reject:
- A
- B
- D
- E
- F
- G
- H
- I
- J
- K
- L
- M
- N
- O
- P
- Q
- R
- S
- T
- U
- V
- W
- X
- Y
- Z
area: patterns
family: series-marker
language: en
