area: arithmetic
family: better-buy
kind: graded
criteria:
- description: Chooses the pack of 5
  points: 70
- description: Compares like with like, such as $5 a bulb against $6
  points: 30
