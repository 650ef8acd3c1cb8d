area: arithmetic
family: multiplication
kind: number
answer: 371
