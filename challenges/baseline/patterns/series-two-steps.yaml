# Model-written and unpiloted.
# Generator: letter-series, difficulty 2.
# Kt 25.25; program X:W loop X-3 X-1
kind: text
accept:
- answer: H
  points: 100
reject:
- A
- B
- C
- D
- E
- F
- G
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
family: series-two-steps
language: en
