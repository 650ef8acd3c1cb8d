# Model-written and unpiloted.
# Generator: pronouns, difficulty 3.
kind: text
accept:
- answer: Ivan
  points: 100
- answer: he refers to Ivan
  points: 100
- answer: he means Ivan
  points: 100
- answer: he is Ivan
  points: 100
- answer: '"he" refers to Ivan'
  points: 100
- answer: '"he" means Ivan'
  points: 100
- answer: '"he" is Ivan'
  points: 100
reject:
- Hugo
- he refers to Hugo
- he means Hugo
- he is Hugo
- '"he" refers to Hugo'
- '"he" means Hugo'
- '"he" is Hugo'
- Ravi
- he refers to Ravi
- he means Ravi
- he is Ravi
- '"he" refers to Ravi'
- '"he" means Ravi'
- '"he" is Ravi'
area: language
family: pronoun-head-start
language: en
