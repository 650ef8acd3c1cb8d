# Every person and answer in this folder, and in the exports beside it, is made up.
name: Simulated survey (no real people or systems)
simulated: true
areas: [arithmetic, physical]
