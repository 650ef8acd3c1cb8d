# They face right.
dog:
  - tube 1.1 -6 8.5 -8.3 10.3 -8.8 13 light joined
  - tube 1.7 -5.2 7 -5.8 1 light joined
  - tube 1.7 -2.8 7 -2.8 1 light joined
  - tube 1.7 2.2 7 2.2 1 light joined
  - tube 1.7 4.6 7 5.2 1 light joined
  - oval 0 7.5 6.6 2.9 light joined
  - tube 3.4 4.5 8.5 6 12 light joined
  - circle 6.5 12.8 3 light joined
  - oval 9.6 11.9 2.8 1.6 light joined
  - circle 12.1 12.5 0.7 black
  - circle 7.7 13.7 0.35 black
  - blob 5.8 15.6 3.6 15 2.7 11.2 4.4 10.6 5.7 13 dark
  - curve 8.3 11.5 9.5 11 11 11.1 thin
  - oval -2 8.4 2.2 1.4 dark bare
mouse:
  - curve -3.5 1.2 -6 0.8 -7.5 2.6 -9.5 3
  - line -1.5 1 -1 0
  - line 2 1 2.6 0
  - blob -3.8 1.2 -2.6 3.8 0.5 4.2 3.4 3 5.8 1.4 2 0.7 grey
  - circle 1.6 4.5 1.5 light
  - circle 3.5 2.3 0.2 black
  - circle 5.8 1.5 0.35 black
bird:
  - line -0.6 2.5 -0.8 0 0.3 0
  - line 1 2.5 1.1 0 2.2 0
  - polygon 4 7.6 6.6 6.8 4 6.2 dark
  - polygon -2 5 -7 5.8 -6.4 3.8 -2 3 light joined
  - oval 0 4.3 3.5 2.3 light joined
  - circle 2.5 6.9 1.9 light joined
  - blob 1.3 5 -1 5.4 -3.4 4.4 -0.6 3.2 dark
  - circle 3 7.3 0.25 black
flying-bird:
  - polygon 0 1 3 7 3.4 4 2.6 0.6 dark
  - polygon 5.4 1.8 8 0.8 5.4 0.3 dark
  - polygon -2 0.8 -7 1.6 -6.4 -1 -2 -0.8 light joined
  - oval 0 0 3.8 1.7 light joined
  - circle 4 1 1.7 light joined
  - polygon 1.6 0.6 0.4 4.6 -4.4 8 -3.6 5.6 -4.2 5 -2.8 3.6 -3.2 2.8 -1.6 0.4 grey
  - circle 4.4 1.4 0.25 black
duck:
  - line -0.5 2 -0.8 0 0.6 0
  - line 1.3 2 1.5 0 3 0
  - tube 1 4 8 6.4 7.7 grey
  - blob -5 6 -2.5 5.2 1 5.4 3.8 4.6 3 2 -1 1.6 -3.8 3 joined
  - tube 1.8 2.4 4.5 2.4 8 joined
  - circle 2.6 8.4 1.8 joined
  - curve 1.2 4 -0.6 3 -2.4 4.2 thin
  - circle 3.1 8.9 0.25 black
rabbit:
  - circle -4.8 2.2 1.3
  - tube 1.4 2.2 8.5 0.8 13.4 light joined
  - tube 1.4 3.7 8.5 4 13.6 light joined
  - oval -0.6 3.4 4 3.3 light joined
  - oval 3.4 7 2.7 2.2 light joined
  - tube 1.2 1 0.7 4 0.7 light joined
  - arc -1.2 2.2 2 2 -30 130 thin
  - circle 4.2 7.6 0.3 black
  - circle 6 6.8 0.3 black
snake:
  - line 9 11 11.6 10.6 12.6 11.4 11.6 10.6 12.4 9.6
  - tube 1.9 -12 1 -9 3.6 -5.5 1 -2 3.8 1.5 1 5 2.4 4 7.5 5.5 11 grey joined
  - oval 7 11.3 2.5 1.6 grey joined
  - circle 7.4 11.8 0.35 black
  - circle -9 3.6 0.45 black
  - circle -5.5 1 0.45 black
  - circle -2 3.8 0.45 black
  - circle 1.5 1 0.45 black
  - circle 4.6 5 0.45 black
wasp:
  - oval -0.9 2.3 1 1.7 thin
  - oval 0.8 2.3 0.9 1.6 thin
  - line -2.4 0 -3.8 -0.3
  - oval 0 0 2.5 1.4
  - line -1 1.2 -1 -1.2 thick
  - line 0.6 1.2 0.6 -1.2 thick
  - circle 2.8 0.2 0.9 black
