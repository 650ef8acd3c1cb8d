# A word or a short phrase. An answer in neither list goes to graders.
kind: text
# At least one must give 100 points. Capitals and a leading article do not matter.
accept:
  - answer: the trophy
    points: 100
  - answer: the prize
    points: 60
# Answers that score 0. Optional, but each one listed saves grading.
reject:
  - the suitcase
area: language
