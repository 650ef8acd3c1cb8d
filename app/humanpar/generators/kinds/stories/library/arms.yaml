resting:
  - tube 1.7 -3.2 20 -5 16.5 -5.3 13 light
  - tube 1.7 3.2 20 5 16.5 5.3 13 light
  - circle -5.3 12.2 1.1
  - circle 5.3 12.2 1.1
raised:
  - tube 1.7 -3 20 -7 22.5 -8.5 27 light
  - tube 1.7 3 20 7 22.5 8.5 27 light
  - circle -8.7 27.8 1.1
  - circle 8.7 27.8 1.1
hands-on-hips:
  - tube 1.7 -3.2 20 -7 16.5 -4 13.5 light
  - tube 1.7 3.2 20 7 16.5 4 13.5 light
  - circle -3.5 13.2 1.1
  - circle 3.5 13.2 1.1
shrugging:
  - tube 1.7 -3.2 20 -5.8 16.8 -9 18.5 light
  - tube 1.7 3.2 20 5.8 16.8 9 18.5 light
  - circle -9.6 19 1.1
  - circle 9.6 19 1.1
offering:
  - tube 1.7 -3.2 20 -5 16.5 -5.3 13 light
  - tube 1.7 3.2 20 6 17.5 9.4 18 light
  - circle -5.3 12.2 1.1
  - circle 10 18.2 1.1
carrying:
  - tube 1.7 3 20 6 17 9.4 16.4 light
  - tube 1.7 -2 19.6 1 15.4 7 14.6 light
  - circle 10 16.4 1.1
  - circle 7.8 14.6 1.1
reaching:
  - tube 1.7 -3.2 20 -5 16.5 -5.3 13 light
  - tube 1.7 3 20 6.5 24.5 7.8 30 light
  - circle -5.3 12.2 1.1
  - circle 8 30.8 1.1
huddled:
  - tube 1.7 -3.4 20 -3.6 15.6 2 18 light
  - tube 1.7 3.4 20 3.6 15 -2 17 light
  - circle 2.8 18.6 1.1
  - circle -2.8 17.6 1.1
