# Model-written and unpiloted.
# Generator: letter-analogies, difficulty 3.
kind: text
accept:
- answer: ZIT
  points: 100
- answer: Z I T
  points: 100
- answer: Z, I, T
  points: 100
- answer: Z-I-T
  points: 100
reject:
- YHS
- Y H S
- TIZ
- T I Z
- SHY
- S H Y
- HSY
- H S Y
- YHT
- Y H T
- YIT
- Y I T
- IT
- I T
- ZHT
- Z H T
- ZJT
- Z J T
- ZT
- Z T
- ZIS
- Z I S
- ZIU
- Z I U
- ZI
- Z I
area: patterns
family: analogy-advance-all
language: en
