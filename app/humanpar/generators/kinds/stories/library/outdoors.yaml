ground: [line 2 0 98 0 grey]
tree:
  - polygon -3 0 -1.8 4 -1.8 18 1.8 18 1.8 4 3 0 grey
  - crown 0 24
crown:
  - circle -8 -2 5.5 light joined
  - circle 8 -2 5.5 light joined
  - circle -5.5 4.5 5.5 light joined
  - circle 5.5 4.5 5.5 light joined
  - circle 0 6.5 5.5 light joined
  - oval 0 -2 8 6.5 light joined
palm:
  - tube 1.9 0 0 1.5 10 0.5 21 grey
  - blob 0.5 22 -5 24 -11 18 -5 21 dark
  - blob 0.5 22 6 24 12 18 6 21 dark
  - blob 0.5 22 -2.5 27 -8.5 27.5 -3.5 24.6 dark
  - blob 0.5 22 3.5 27 9.5 27.5 4.5 24.6 dark
wilted-flower:
  - curve 0 0 0 6 1.8 9.4 4.4 8.6 5 6.4
  - blob 0 4.4 -2 4 -3 1.4 -1 2.6 grey
  - tube 1.1 4.4 5.6 3 3.4
  - tube 1.1 5.6 5.6 7 3.4
  - tube 1.1 5 5.6 5 2.6
  - circle 5 6 1.1 dark
  - oval 6.6 0.5 1.2 0.5
cloud:
  - circle -7 0 3 light joined
  - circle -2.5 2.2 4 light joined
  - circle 3 1.6 3.6 light joined
  - circle 7 -0.2 2.8 light joined
  - box -7 -3 7 0 light joined
rain-cloud:
  - circle -7 0 3 grey joined
  - circle -2.5 2.2 4 grey joined
  - circle 3 1.6 3.6 grey joined
  - circle 7 -0.2 2.8 grey joined
  - box -7 -3 7 0 grey joined
  - rain 0 -5
rain:
  - line -7 0 -7.7 -2.4 dark
  - line -2.5 0 -3.2 -2.4 dark
  - line 2 0 1.3 -2.4 dark
  - line 6.5 0 5.8 -2.4 dark
  - line -6 -4.4 -6.7 -6.8 dark
  - line -1.5 -4.4 -2.2 -6.8 dark
  - line 3 -4.4 2.3 -6.8 dark
lightning: [polygon 0 0 3.4 0 1.4 -4 4 -4 -1.6 -12 0 -6.2 -2.4 -6.2]
drop: [blob 0 2.2 0.5 0.9 0.9 -0.2 0 -1 -0.9 -0.2 -0.5 0.9 light thin]
sun:
  - line -6 0 6 0
  - line 0 -6 0 6
  - line -4.2 -4.2 4.2 4.2
  - line -4.2 4.2 4.2 -4.2
  - circle 0 0 4.2 bare
  - circle 0 0 3.2 light
moon: [blob 1.5 4 -2 3 -3.4 0 -2 -3 1.5 -4 2.4 -3.4 0 -2 -0.8 0 0 2 2.4 3.4 thin]
star:
  - polygon 0 2 0.5 0.6 1.9 0.6 0.8 -0.3 1.2 -1.7 0 -0.8 -1.2 -1.7 -0.8 -0.3 -1.9 0.6 -0.5 0.6 bare
snowflake: [line 0 -1.8 0 1.8 thin, line -1.6 -0.9 1.6 0.9 thin, line -1.6 0.9 1.6 -0.9 thin]
snowman:
  - line -3 12 -9 15
  - line 3 12 9 15
  - circle 0 5 5.2
  - circle 0 12 3.8
  - circle 0 17.8 2.9
  - box -2 20.4 2 23.6 black
  - line -3.4 20.3 3.4 20.3 thick
  - circle -1 18.4 0.25 black
  - circle 1 18.4 0.25 black
  - polygon 0 17.7 3.8 17 0 16.7 grey thin
  - circle 0 12.8 0.3 black
  - circle 0 10.8 0.3 black
wave: [arc -2 1 2 1.2 180 360 dark, arc 2 1 2 1.2 180 360 dark]
boat:
  - line 0 3 7 9 thick
  - polygon -10 5 11 5.4 7.5 0 -8 0 grey
  - line -9.2 3 9.4 3.2 thin
  - tube 1.2 -4 -0.6 -2 1.2 light
  - line -2 1.2 1.6 4.4 thick
tent:
  - polygon -3 18 13 17 22 0 7 0 grey
  - polygon -13 0 -3 18 7 0 light
  - polygon -7 0 -3 12 1 0 dark
house:
  - box 6 24 9.5 33 grey
  - box -13 0 13 22 light
  - polygon -16 22 0 34 16 22 dark
  - door -6 0 0.5
  - window 6 8 0.6
door: [box -7 0 7 30 grey, circle 4.5 14 0.9]
window: [box -7 0 7 14, line 0 0 0 14, line -7 7 7 7]
wall:
  - box -4 0 4 20 light
  - bricks 0 0
  - bricks 0 5
  - bricks 0 10
  - bricks 0 15
bricks:
  - line -4 2.5 4 2.5 thin
  - line -4 5 4 5 thin
  - line 0 0 0 2.5 thin
  - line -2 2.5 -2 5 thin
  - line 2 2.5 2 5 thin
ladder:
  - line -2.4 0 -2.4 24 thick
  - line 2.4 0 2.4 24 thick
  - line -2.4 4 2.4 4
  - line -2.4 8 2.4 8
  - line -2.4 12 2.4 12
  - line -2.4 16 2.4 16
  - line -2.4 20 2.4 20
bus:
  - box -20 3 20 23 light
  - box -18 14 -11 20.5
  - box -9 14 -2 20.5
  - box 0 14 7 20.5
  - box 10 5 17.5 20.5
  - line 13.7 5 13.7 20.5
  - line -20 10.5 10 10.5 thick
  - wheel -12 3.4
  - wheel 5 3.4
wheel: [circle 0 0 3.3 dark, circle 0 0 1.2]
cart:
  - line -13 6.5 -17 17 -20 17 thick
  - box -13 5 13 7 dark
  - wheel -8 3 0.9
  - wheel 8 3 0.9
bin:
  - polygon -4 0 4 0 5 13 -5 13 grey
  - line -2.4 2 -2.8 11 thin
  - line 0 2 0 11 thin
  - line 2.4 2 2.8 11 thin
  - arc 0 14.4 1.6 1.6 0 180
  - box -5.8 13 5.8 14.4 light
bench:
  - box -14 0 -12.6 19 dark
  - box 12.6 0 14 19 dark
  - box -16 7.4 16 9.4 light
  - box -16 12 16 14.4 light
  - box -16 16 16 18.4 light
speed: [line 0 0 -5 0 dark, line -1 3 -7 3 dark, line 0 6 -5 6 dark]
moored-boat: [line 54 4 54 10 thick, curve 54 9 57 6.6 60 7, boat 69 2.6 0.95]
