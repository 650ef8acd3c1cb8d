# Each is 31 high, and looks a little to the right.
man:
  - legs
  - blob -3.6 11 -3.7 17 -3 21 0 21.8 3 21 3.7 17 3.6 11 0 10.5 light
  - arms
  - circle 0 26 4.7
  - blob -4.7 25.5 -4.8 29 -2 31.3 2 31.4 4.6 29.3 3.5 28.9 0 29.3 -2.8 28.3 black
  - face
bald-man:
  - legs
  - blob -3.6 11 -3.7 17 -3 21 0 21.8 3 21 3.7 17 3.6 11 0 10.5 light
  - arms
  - oval 0 26.6 5.8 1.9 grey
  - circle 0 26 4.7
  - face
  - blob 0.8 25.6 -1 25.3 -2 24.4 0.8 24.8 3.6 24.4 2.6 25.3 dark thin
woman:
  - blob -5.6 21 -5.8 27 -3.5 31 0 31.8 3.5 31 5.6 27 5.4 21 0 21.5 dark
  - legs
  - polygon -2.8 21.4 2.8 21.4 2.7 15.5 5.2 9 -5.2 9 -2.7 15.5 grey
  - arms
  - circle 0 26 4.6
  - blob -4.7 26 -4 29.6 0 31.3 4 29.8 4.6 27.8 1 29.6 -2.5 28.4 dark bare
  - face
girl:
  - oval -5.8 26 1.6 2.8 dark
  - oval 5.8 26 1.6 2.8 dark
  - legs
  - polygon -2.6 21.4 2.6 21.4 5.4 9 -5.4 9 grey
  - arms
  - circle 0 26 5
  - blob -5 26.5 -4 30 0 31.6 4 30 5 27.5 1 29.6 -2.5 28.8 dark
  - face
thief:
  - legs
  - blob -3.6 11 -3.7 17 -3 21 0 21.8 3 21 3.7 17 3.6 11 0 10.5
  - box -3.6 12.5 3.6 13.7 black
  - box -3.6 15.5 3.6 16.7 black
  - box -3.4 18.5 3.4 19.7 black
  - arms
  - circle 0 26 4.7
  - blob -4.4 29 -2.5 31.8 2.5 31.8 4.4 29 0 29.2 dark
  - tube 2.2 -3.6 26.7 3.8 26.7 black
  - circle -0.8 26.7 0.8 bare
  - circle 2.4 26.7 0.8 bare
  - curve -0.6 23.6 1 23.1 2.6 24
