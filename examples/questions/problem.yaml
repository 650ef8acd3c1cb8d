area: arithmetic
family: change
kind: number
answer: 18
unit: dollars
