# Model-written and unpiloted.
# Generator: pronouns, difficulty 3.
kind: text
accept:
- answer: the black stone
  points: 100
- answer: it refers to the black stone
  points: 100
- answer: it means the black stone
  points: 100
- answer: it is the black stone
  points: 100
- answer: '"it" refers to the black stone'
  points: 100
- answer: '"it" means the black stone'
  points: 100
- answer: '"it" is the black stone'
  points: 100
- answer: black
  points: 100
- answer: the black one
  points: 100
reject:
- the white stone
- it refers to the white stone
- it means the white stone
- it is the white stone
- '"it" refers to the white stone'
- '"it" means the white stone'
- '"it" is the white stone'
- white
- the white one
- the grey stone
- it refers to the grey stone
- it means the grey stone
- it is the grey stone
- '"it" refers to the grey stone'
- '"it" means the grey stone'
- '"it" is the grey stone'
- grey
- the grey one
- the lamp
area: language
family: pronoun-scratch
language: en
