# Model-written and unpiloted.
# Generator: letter-analogies, difficulty 2.
kind: text
accept:
- answer: SGYD
  points: 100
- answer: S G Y D
  points: 100
- answer: S, G, Y, D
  points: 100
- answer: S-G-Y-D
  points: 100
reject:
- DGYS
- D G Y S
- DYGS
- D Y G S
- SYGD
- S Y G D
- DGSY
- D G S Y
- GYSD
- G Y S D
- DGYT
- D G Y T
- RGYD
- R G Y D
- TGYD
- T G Y D
- GYD
- G Y D
- SFYD
- S F Y D
- SHYD
- S H Y D
- SYD
- S Y D
- SGXD
- S G X D
- SGZD
- S G Z D
- SGD
- S G D
- SGYC
- S G Y C
- SGYE
- S G Y E
- SGY
- S G Y
area: patterns
family: analogy-swap-ends
language: en
