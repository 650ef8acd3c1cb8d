# Model-written and unpiloted.
# Generator: pronouns, difficulty 3.
kind: text
accept:
- answer: Omar
  points: 100
- answer: he refers to Omar
  points: 100
- answer: he means Omar
  points: 100
- answer: he is Omar
  points: 100
- answer: '"he" refers to Omar'
  points: 100
- answer: '"he" means Omar'
  points: 100
- answer: '"he" is Omar'
  points: 100
reject:
- Ravi
- he refers to Ravi
- he means Ravi
- he is Ravi
- '"he" refers to Ravi'
- '"he" means Ravi'
- '"he" is Ravi'
- Carlos
- he refers to Carlos
- he means Carlos
- he is Carlos
- '"he" refers to Carlos'
- '"he" means Carlos'
- '"he" is Carlos'
area: language
family: pronoun-settling-up
language: en
