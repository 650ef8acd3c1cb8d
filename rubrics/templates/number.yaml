# One right number. "29", "$29.00" and "twenty-nine dollars" all score 100.
kind: number
answer: 29
# How far an answer may be from it, either way. Optional.
tolerance: 0
# Optional. Without it, an answer such as "$29" goes to graders.
unit: dollars
area: arithmetic
