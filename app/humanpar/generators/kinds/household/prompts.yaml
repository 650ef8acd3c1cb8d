gears: One gear turns as its arrow shows. Which way do gears X and Y turn? Give the letter.
belts: Belts join these wheels. One turns as its arrow shows. Which way do X and Y turn? Give the letter.
pulleys: The crates weigh the same and the wheels turn freely. Which rope needs the gentlest pull to lift its crate?
lever: The rocks weigh the same. You press down at the arrow. Which rock is the easiest to lift?
spanner: The nuts are equally tight. You push just as hard along each arrow. Which push is best for turning the nut?
shelf: The pots weigh the same. Which shelf is the most likely to pull its top screw out of the wall?
ramps: The barrels weigh the same. Which one takes the least force to hold still on its ramp?
bicycle: These bicycles differ only in their two black gears. Which goes farthest for one full turn of the pedals?
seesaw: All the boxes weigh the same. Where must the grey {load} go to balance the see-saw?
scales: Things of the same shape weigh the same. Which is the heaviest? Give its letter.
topple: These boxes are all alike, solid and not stuck together. Which pile falls over?
gate-wire: >-
  Each gate has loose joints and hangs from hinges on the dark post. A thin wire is tied between the
  two dots. Which gate will not sag?
gate-prop: >-
  Each gate has loose joints and hangs from hinges on the dark post. A grey stick is wedged in, with
  no nails or glue. Which gate will not sag?
tanks: The tap drips slowly for a long time.{plugs} Which bucket gets water first?
tanks-plugs: " A black plug blocks a pipe."
hose: >-
  An open hose joins the tank to the tall can, which you cannot see into. The water has settled.
  Which mark does it reach in the can?
tap: >-
  The two tanks are the same size from front to back. The tap between them is opened. At which mark
  does the water settle?
spout: These watering cans are equally wide and stand on level ground. Which can hold the most water?
jug: Each jug is tilted and held still. Which picture shows the water correctly?
floating: These blocks float in water. All are the same size from front to back. Which is the heaviest?
swings: Each weight hangs on a string and is given a small push. Which swings back and forth most often in a minute?
track: >-
  The ball is let go, without a push, on this very smooth track. Which is the first hill that it
  cannot get over?
shadow: It is night, and the lamp is the only light. At which mark does the post's shadow end?
door: This is a room seen from above. The door swings open on its hinge. Which stool does it hit first?
switches: The lamp is off. Closing just one of the open switches will light it. Which one?
