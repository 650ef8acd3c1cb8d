# Model-written and unpiloted.
# Generator: shapes, difficulty 3.
kind: choice
options:
  A: arrow
  B: moon
  C: circle
  D: star
answer: A
area: perception
family: shapes-fence
language: en
