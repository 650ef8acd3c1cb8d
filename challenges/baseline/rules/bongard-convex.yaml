# Model-written and unpiloted.
# Generator: bongard, difficulty 2.
kind: choice
options:
  A: Only 1
  B: Only 2
  C: Both
  D: Neither
answer: D
area: rules
family: bongard-convex
language: en
