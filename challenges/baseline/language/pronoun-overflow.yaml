# Model-written and unpiloted.
# Generator: pronouns, difficulty 3.
kind: text
accept:
- answer: Ben
  points: 100
- answer: he refers to Ben
  points: 100
- answer: he means Ben
  points: 100
- answer: he is Ben
  points: 100
- answer: '"he" refers to Ben'
  points: 100
- answer: '"he" means Ben'
  points: 100
- answer: '"he" is Ben'
  points: 100
reject:
- Kenji
- he refers to Kenji
- he means Kenji
- he is Kenji
- '"he" refers to Kenji'
- '"he" means Kenji'
- '"he" is Kenji'
- Omar
- he refers to Omar
- he means Omar
- he is Omar
- '"he" refers to Omar'
- '"he" means Omar'
- '"he" is Omar'
area: language
family: pronoun-overflow
language: en
