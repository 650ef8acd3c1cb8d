area: arithmetic
family: gain-and-loss
kind: number
answer: 34
