# Model-written and unpiloted.
# Generator: letter-series, difficulty 3.
# Kt 27.00; program X:Y Y:E loop X-1 Y+2
kind: text
accept:
- answer: K
  points: 100
reject:
- A
- B
- C
- D
- E
- F
- G
- H
- I
- J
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
family: series-opposite-series
language: en
