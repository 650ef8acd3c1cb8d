# An open question. People score every answer by these criteria.
kind: graded
# The points add up to 100. Word each so that two graders would agree on it.
criteria:
  - description: Gives a workable way in
    points: 70
  - description: Says why it works
    points: 30
area: invention
