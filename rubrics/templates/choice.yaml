# One right option. An answer may give the label, the text, or both.
kind: choice
# List every option as the page shows it: their number sets the viable band.
options:
  A: cat
  B: dog
  C: fox
  D: owl
answer: B
area: perception
