standing:
  - tube 2.4 -1.7 12 -1.9 1.8 dark
  - tube 2.4 1.7 12 1.9 1.8 dark
  - oval -1.6 0.8 1.9 0.8 black
  - oval 2.8 0.8 1.9 0.8 black
walking:
  - tube 2.4 -1.3 12 -2.5 6.5 -5 2 dark
  - tube 2.4 1.3 12 3.4 7 4.2 1.8 dark
  - oval -4.4 0.8 1.9 0.8 black
  - oval 5.2 0.8 1.9 0.8 black
running:
  - tube 2.4 -1.3 12 -3.5 6.5 -8.5 6.5 dark
  - tube 2.4 1.3 12 5.6 8 5.6 2.5 dark
  - oval -9.6 5.6 0.8 1.9 black
  - oval 6.6 1.4 1.9 0.8 black
# The seat is 9 above the feet.
sitting:
  - tube 2.4 1 11.5 7 10.6 8.4 2 dark
  - tube 2.4 -1 11 4.5 10 5.4 2 dark
  - oval 6 0.8 1.7 0.8 black
  - oval 9.6 0.8 1.7 0.8 black
