area: arithmetic
family: addition
kind: number
answer: 845
