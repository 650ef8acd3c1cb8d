table: [box -12 0 -10.4 12 grey, box 10.4 0 12 12 grey, box -14 12 14 13.6 light]
chair: [box -4.6 0 -3.4 20 grey, box 3.4 0 4.6 8 grey, box -4.6 8 5 9.4 grey]
stool: [line -2.4 5 -3.6 0 thick, line 2.4 5 3.6 0 thick, box -4 5 4 6.6 grey]
sofa:
  - box -11 0 -9 2 black
  - box 9 0 11 2 black
  - tube 10 -7 11 7 11 grey
  - line 0 8 0 16 thin
  - box -12 2 12 8 light
  - tube 3.6 -12 3.6 -12 9.6 grey
  - tube 3.6 12 3.6 12 9.6 grey
bed:
  - tube 1.6 -16 0.8 -16 15 dark
  - tube 1.6 16 0.8 16 10 dark
  - box -15.2 3.4 15.2 8
  - oval -10.6 9.6 4.2 1.8
  - polygon -5 9.2 15.2 9.2 15.2 2.8 -5 2.8 grey
television:
  - line -3 14 0 10 3 14
  - box -7 0 7 10 dark
  - box -5.8 1.2 3.6 8.8 light
  - circle 5.3 7.4 0.6 bare
  - circle 5.3 5 0.6 bare
cooker:
  - box -7 0 7 15 light
  - box -5 2 5 9.6 dark
  - circle -4 12.5 0.8
  - circle 0 12.5 0.8
  - circle 4 12.5 0.8
burning-pan:
  - circle 1 17 3.4 grey joined
  - circle -2.6 20.6 3.8 grey joined
  - circle 2.6 23 4.2 grey joined
  - polygon -4 4 -5.4 9 -3 7.6 -2.4 13 -0.4 9.6 1.4 15 2.8 9 5 11 4 4
  - polygon -1.8 4 -1.4 7.6 0 6.4 1.2 9 2 4 grey thin
  - line 4.6 3.4 10.5 4.4 thick
  - box -4.6 0 4.6 4 dark
bucket:
  - polygon -3.2 0 3.2 0 4.4 8 -4.4 8 grey
  - oval 0 8 4.4 1.1 light
  - arc 0 7.4 4.3 4 180 360
broken-window:
  - box -12 0 12 17 light
  - line 4 0 4 17 thick
  - line 4 8.5 12 8.5 thick
  - polygon -5 14 -3.4 11 0 12 -2 9 1 6 -2.4 6 -4 3 -5.4 6.4 -9 5.4 -7 8.6 -9 12 -6 10.8 dark
  - line -5 14 -5.6 17 thin
  - line -9 5.4 -12 3.4 thin
  - line -4 3 -3 0 thin
  - line -9 12 -12 14 thin
  - box -13.4 -1.2 13.4 0 grey
shards:
  - polygon -8 0 -3 0 -7 2.6 light
  - polygon -1 0 3 0 2.6 3.6 light
  - polygon 5 0 10 0 6 1.8 light
icicles:
  - polygon 0 0 0.9 -8 1.8 -1.4 2.6 -5 3.4 -1.4 4.4 -12 5.4 -1.4 6.2 -4 7 -1.4 7.9 -9 9 0 thin
cobweb:
  - line 0 0 12 0 thin
  - line 0 0 10.4 6 thin
  - line 0 0 6 10.4 thin
  - line 0 0 0 12 thin
  - line 4 0 3.4 2 2 3.4 0 4 thin
  - line 7.4 0 6.4 3.7 3.7 6.4 0 7.4 thin
  - line 10.6 0 9.2 5.3 5.3 9.2 0 10.6 thin
