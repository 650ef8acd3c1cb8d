# By difficulty, pairs of groups. Three words come from one group, and the odd word from the other.

odd-word-out:
  contrasts:
    1:
      - [[apple, banana, cherry, grape], [table, chair, sofa, wardrobe]]
      - [[shirt, jacket, skirt, sweater], [truck, bus, tractor, train]]
      - [[violin, flute, trumpet, piano], [elbow, ankle, wrist, shoulder]]
    2:
      - [[sparrow, eagle, owl, pigeon], [salmon, shark, tuna, sardine]]
      - [[copper, silver, tin, iron], [cotton, wool, silk, linen]]
      - [[uncle, nephew, cousin, sister], [plumber, baker, nurse, pilot]]
    3:
      - [[slice, chop, split, carve], [glue, fasten, attach, bind]]
      - [[swell, expand, grow, enlarge], [shrink, dwindle, lessen, decrease]]
      - [[mutter, murmur, whisper, mumble], [yell, roar, bellow, shout]]
    4:
      - [[trickle, drip, ooze, seep], [gush, spurt, surge, flood]]
      - [[glance, peek, glimpse, peep], [stare, gaze, gape, watch]]
      - [[predict, foresee, expect, forecast], [recall, remember, reminisce, recollect]]
    5:
      - [[cause, source, origin, root], [result, outcome, effect, upshot]]
      - [[imply, hint, insinuate, suggest], [infer, deduce, conclude, surmise]]
      - [[prevent, avert, forestall, preclude], [remedy, repair, rectify, correct]]
