eyes: [circle -0.8 26.4 0.38 black, circle 2.4 26.4 0.38 black]
snore: [line 0 2 2 2 0 0 2 0, line 3 5.6 5.8 5.6 3 2.8 5.8 2.8, line 7 10 10.6 10 7 6.4 10.6 6.4]
beard:
  - blob -3.8 24 0.8 24.9 4.6 24 5.4 17 4.6 9 6 2.6 11 0.6 3 0.6 -1.4 6 -3.6 15
  - curve -0.4 22.8 0.8 23.3 2 22.8
  - curve -0.6 20 -0.4 13 1.4 6 thin
  - curve 2.6 20 2.6 13 3 7 thin
carton: [box -5 0 5 8 light, box -1 5 1 8 grey thin]
present:
  - blob 0 11 -4 15 -5 12 grey
  - blob 0 11 4 15 5 12 grey
  - box -6 0 6 9 light
  - box -7 9 7 11.4 light
  - box -1 0 1 11.4 dark
comb:
  - tube 2 -9 6 9 6 dark
  - line -9.4 6 -9.4 0.4 thick
  - line -7.3 6 -7.3 0.4
  - teeth -5.8 0
  - teeth 0.2 0
  - line 6.2 6 6.2 0.4
  - line 7.7 6 7.7 0.4
  - line 9.4 6 9.4 0.4 thick
teeth: [line 0 6 0 0.4, line 1.5 6 1.5 0.4, line 3 6 3 0.4, line 4.5 6 4.5 0.4]
bottle:
  - polygon -2.4 0 2.4 0 2.4 9 0.9 11.6 0.9 16 -0.9 16 -0.9 11.6 -2.4 9 dark
  - box -2.4 2.6 2.4 7
wine-glass:
  - line -2 0.2 2 0.2 0 0.2 0 4.4
  - polygon -2.2 10.4 -2.6 7 -1.8 5 0 4.2 1.8 5 2.6 7 2.2 10.4
  - polygon -2.5 7.6 -2.6 7 -1.8 5 0 4.2 1.8 5 2.6 7 2.5 7.6 dark
teddy:
  - tube 2.2 -2 7 -5 5.6 grey
  - tube 2.2 2 7 5 5.6 grey
  - oval 0 4.6 3.2 3.8 grey
  - circle -3.2 1.7 1.7 light
  - circle 3.2 1.7 1.7 light
  - circle -2.7 13 1.3 grey
  - circle 2.7 13 1.3 grey
  - circle 0 10.4 3.2 grey
  - oval 0 9.4 1.4 1.1 thin
  - circle 0 9.7 0.3 black
  - circle -1.2 11.3 0.25 black
  - circle 1.2 11.3 0.25 black
baby-bottle:
  - tube 1 0 9 0 11.4 grey
  - oval 0 8.6 1.6 1.3 grey
  - box -2.2 0 2.2 7.4
  - box -2.4 7.2 2.4 8.4 dark
  - line -2.2 2 -0.4 2 thin
  - line -2.2 3.6 -0.4 3.6 thin
  - line -2.2 5.2 -0.4 5.2 thin
bone:
  - box -4.6 1.4 4.6 3.2 joined
  - circle -5 1.3 1.3 joined
  - circle -5 3.3 1.3 joined
  - circle 5 1.3 1.3 joined
  - circle 5 3.3 1.3 joined
paw-print:
  - oval 0 0 1.3 1 black
  - circle -1.8 1.4 0.4 black
  - circle -0.7 2.3 0.4 black
  - circle 0.7 2.3 0.4 black
  - circle 1.8 1.4 0.4 black
walking-stick: [tube 1 0 0.5 0 8 0 16 1 18.4 3 18.8 4.4 17.4 4.6 15.8 dark]
glasses:
  - line -5 2.4 -3 5.4 -1.8 5
  - line 5 2.4 7 5.4 8.2 5
  - arc 0 2.2 0.9 0.8 0 180
  - circle -2.9 2.1 2.1 light
  - circle 2.9 2.1 2.1 light
feather:
  - blob -3.4 0.2 -2 1.8 2 2.8 6 2.8 8.4 2 6 0.2 2 -0.8 -1.6 -0.8 thin
  - blob 5 2.9 8.4 2 5.4 0 5.8 1.4 dark thin
  - curve -7 -1 -3 0.2 2 1.1 7 1.9
  - line -0.4 2.2 -1.8 0.4 -0.4 -0.9 thin
  - line 1.4 2.7 0 0.8 1.6 -0.8 thin
  - line 3.4 2.9 2 1.1 3.6 -0.5 thin
bird-print: [line 0 -1.4 0 2.4 thick, line -1.8 1.8 0 0 1.8 1.8 thick]
plate: [polygon -4 0 4 0 6.4 1.3 -6.4 1.3]
crumbs: [circle -2.4 0.4 0.3 dark, circle 0 0.6 0.4 dark, circle 2 0.3 0.25 dark]
covered-dish: [circle 0 6 0.7 dark, blob -4.8 1 -3.4 4.2 0 5.4 3.4 4.2 4.8 1 0 1 light, plate 0 0]
ice-cream:
  - polygon 0 0 2.8 8 -2.8 8 grey
  - line -1.9 5.4 1.2 3.4 thin
  - line 1.9 5.4 -1.2 3.4 thin
  - circle 0 9.2 2.9
  - circle 0 12.8 2.6 dark
  - circle 0 16 2.2 light
lollipop:
  - line 0 0 0 7 thick
  - circle 0 10 3.8 light
  - curve 0 10 1 10.6 0 11.6 -1.5 10.2 0 8.3 2.2 9.6 1.6 12.2 -1.4 12.6 -2.9 10 -1.6 7.2
apple:
  - line 0 3.4 0.5 5.2
  - blob 0 3.7 1.4 4.1 2.3 2.6 1.4 0.3 0 0.3 -1.4 0.3 -2.3 2.6 -1.4 4.1 dark
three-apples: [apple -4.6 0, apple 0 0, apple 4.6 0]
core:
  - line 0 4.6 0.5 6.2
  - polygon -2 0.8 -0.7 1.8 -0.7 3.2 -2 4.2 2 4.2 0.7 3.2 0.7 1.8 2 0.8 thin
  - oval 0 4.5 2 0.5 dark
  - oval 0 0.6 2 0.5 dark
banana:
  - blob 0 0 1.4 -2.6 1.4 -6 -0.6 -8.6 -3 -9.4 -1.2 -6.6 -0.6 -3.4
  - line 0 -0.4 -0.2 1 thick
bananas: [banana 0 0 1 30, banana 0 0 1 0, banana 0 0 1 -30]
carrot:
  - blob 0 7 -2.6 10 -2.4 12 -0.8 10 dark
  - blob 0 7 2.6 10 2.4 12 0.8 10 dark
  - blob 0 7 -0.7 11 0 13 0.7 11 dark
  - blob 0 -1 1.1 3 1.7 6.6 0 7.5 -1.7 6.6 -1.1 3 light
  - line -1.4 5.4 0 5.2 thin
  - line 1.1 3.6 0 3.4 thin
basket:
  - arc 0 6 4.6 5.4 0 180 thick
  - apple -2 4.4 0.9
  - tube 2.2 1.6 5 3.6 9.4
  - polygon -4.4 0 4.4 0 5.8 6 -5.8 6 light
  - line -5 2 5 2 thin
  - line -5.3 4 5.3 4 thin
  - line -2 0 -2.4 6 thin
  - line 2 0 2.4 6 thin
ball:
  - circle 0 4 4
  - polygon 0 5.5 1.4 4.5 0.9 2.8 -0.9 2.8 -1.4 4.5 black
  - line 0 5.5 0 8 thin
  - line 1.4 4.5 3.8 5.3 thin
  - line -1.4 4.5 -3.8 5.3 thin
  - line 0.9 2.8 2.3 0.8 thin
  - line -0.9 2.8 -2.3 0.8 thin
  - oval 0 7.5 1.2 0.4 black
  - oval 3.4 5 0.4 1 black
  - oval -3.4 5 0.4 1 black
  - circle 2 1.3 0.6 black
  - circle -2 1.3 0.6 black
balloon:
  - curve 0 0 0.8 4 -0.6 9 0 13 thin
  - polygon 0 14 -0.8 12.6 0.8 12.6 grey
  - oval 0 17.6 3.3 4 grey
party-hat:
  - polygon -3 0 3 0 0 8 light
  - line -2.2 2 1.8 3.2
  - line -1.2 4.6 1 5.4
  - circle 0 8.4 0.9 dark
can: [box -1.4 0 1.4 4.6 grey, box -1.4 1.5 1.4 3.1 thin]
litter:
  - polygon -2 0.4 0 0 2 0.8 1.4 2 2 3.2 0 3 -1.4 3.8 -1.4 2.2
  - line -0.8 1 0.4 1.8 -0.4 2.4 thin
umbrella:
  - curve 0 18 0 8 0 1 -1 -0.4 -2 0.8
  - polygon -11 14 -9 18 -6 20 0 21.4 6 20 9 18 11 14 7.4 15 3.7 14 0 15 -3.7 14 -7.4 15 dark
book:
  - polygon 0 0 -5 1.4 -5 8.4 0 7 5 8.4 5 1.4 dark
  - polygon 0 7 -4.2 8.2 -3.6 9.2 0 7.8 3.6 9.2 4.2 8.2 thin
  - line 0 0 0 7 white thin
sausages: [tube 1.9 0 0 2.6 -1.4 3.6 -3.6 grey, tube 1.9 3.8 -6 3.6 -8.4 2 -10.4 grey]
staring-eyes:
  - oval -2.2 0 1.9 2.5 bare
  - oval 2.2 0 1.9 2.5 bare
  - circle -1.8 -0.4 0.7 black
  - circle 2.6 -0.4 0.7 black
