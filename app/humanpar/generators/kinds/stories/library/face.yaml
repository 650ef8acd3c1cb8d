calm: [eyes 0 0, line -0.4 23.7 2 23.7]
happy: [eyes 0 0, curve -1.3 24.4 0.8 23.1 2.9 24.4]
laughing: [eyes 0 0, blob -1.2 24.5 0.8 24.4 2.8 24.5 2 23 0.8 22.6 -0.4 23 dark thin]
sad:
  - eyes 0 0
  - curve -1 23 0.8 24 2.6 23
  - line -2 27.4 -0.3 28.2 thin
  - line 3.6 27.4 1.9 28.2 thin
cross:
  - eyes 0 0
  - curve -0.9 23.1 0.8 23.8 2.5 23.1
  - line -2 28.2 0 27.2
  - line 3.6 28.2 1.6 27.2
shocked: [eyes 0 0, oval 0.8 23.5 0.9 1.2 dark thin]
dozing:
  - arc -0.9 26.8 1 0.8 180 360
  - arc 2.5 26.8 1 0.8 180 360
  - curve -0.6 24 0.8 23.3 2.2 24
