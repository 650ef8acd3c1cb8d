# Model-written and unpiloted.
# Generator: pronouns, difficulty 3.
kind: text
accept:
- answer: the sheet
  points: 100
- answer: it refers to the sheet
  points: 100
- answer: it means the sheet
  points: 100
- answer: it is the sheet
  points: 100
- answer: '"it" refers to the sheet'
  points: 100
- answer: '"it" means the sheet'
  points: 100
- answer: '"it" is the sheet'
  points: 100
- answer: the wet sheet
  points: 100
reject:
- the towel
- it refers to the towel
- it means the towel
- it is the towel
- '"it" refers to the towel'
- '"it" means the towel'
- '"it" is the towel'
- the dry towel
- the shirt
- it refers to the shirt
- it means the shirt
- it is the shirt
- '"it" refers to the shirt'
- '"it" means the shirt'
- '"it" is the shirt'
- the bed
area: language
family: pronoun-damp
language: en
