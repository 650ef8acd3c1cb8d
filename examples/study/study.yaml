# Every person, grader, subject and score in this folder is made up.
name: Simulated example (no real people or systems)
simulated: true
prior: 0.15
areas: [arithmetic, language, social]
policy:
  min_respondents: 10
