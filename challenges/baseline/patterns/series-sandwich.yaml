# Model-written and unpiloted.
# Generator: letter-series, difficulty 2.
# Kt 25.46; program X:F Y:P loop X= Y= X+1
kind: text
accept:
- answer: I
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
family: series-sandwich
language: en
