# Every person, subject and score in this folder is simulated.
name: Five simulated subjects (no real people or systems)
simulated: true
areas: [arithmetic, language, spatial, social]
