area: arithmetic
family: division
kind: number
answer: 18
