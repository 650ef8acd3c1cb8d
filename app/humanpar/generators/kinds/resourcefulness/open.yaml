the-drip:
  text: >-
    At night, water starts to drip from {Her}'s ceiling. {asides} She has only a metal pan, a
    towel, some string, sticky tape and a book.
  question: How can she keep the floor dry all night, without hearing the drips?
  asides: [The landlord will come tomorrow., She has lived there a year.]
  hints: [One thing can catch the water., Drips are quiet when they land on something soft.]
  criteria:
    The water ends up in the pan, or is kept off the floor all night in another workable way.: 50
    ? >-
      Listed things stop her hearing the drips, such as the towel in the pan, string for the water
      to run down, or the towel round her ears. Any workable way counts.
    : 50
  samples:
    Put the pan under the drip with the towel inside it.: [50, 50]
    Tape the string to the leak so that the water runs down it into the pan.: [50, 50]
    Put the pan under it.: [50, 0]
    Read the book until it stops.: [0, 0]

keys-on-a-ledge:
  text: >-
    {Him}'s keys, on a large ring, have fallen to a ledge three metres below his window. {asides}
    He cannot climb down. He has only a wire coat hanger, a ball of wool, a spoon and a cushion.
  question: How can he get them back by himself?
  asides: [He lives on the fifth floor., The street is quiet.]
  hints: [Only one thing is long enough., Wire can be bent.]
  criteria:
    ? >-
      Listed things reach three metres down, such as by lowering something on the wool. The hanger
      alone is too short.
    : 50
    ? >-
      Listed things could take hold of the keys, such as the hanger or a bent spoon used as a hook.
      Any workable way counts, but neither is a magnet.
    : 50
  samples:
    Tie the wool to the hanger, lower it and hook the ring.: [50, 50]
    Straighten the hanger and hook them.: [0, 50]
    Call the fire brigade.: [0, 0]

the-narrow-bottle:
  text: >-
    {Her} must get a bowl of dry {grains} into a bottle whose neck is as narrow as her thumb.
    {asides} She has only a magazine, a plastic bag, scissors and a drinking glass.
  question: Give two different ways to do it quickly, without spilling.
  casts: [{grains: rice}, {grains: sand}, {grains: birdseed}]
  asides: [The bottle is green., She is going out at six.]
  hints: [Paper can be shaped., A bag can be given a small opening.]
  criteria:
    ? >-
      Gives one way to guide it into the neck with only listed things or her hands, such as a paper
      cone, a creased page, or the bag with a corner cut off. Just pouring from the glass, or
      cutting the bottle, does not count.
    : 60
    Gives a second such way, which uses a different thing as the guide, or a different shape.: 40
  samples:
    Roll a page into a funnel. Or fill the bag and snip off a corner.: [60, 40]
    Make a cone from the magazine.: [60, 0]
    Pour it in fast, or buy a funnel.: [0, 0]

the-bright-window:
  text: >-
    {Him}'s baby cannot sleep, as the hotel window has no curtain or rail. {asides} He has only
    kitchen foil, a dark towel, sticking plasters, a hammer and nails. He must do no damage.
  question: How can he darken the room, and then have his hands free?
  asides: [They are staying two nights., The room is on the third floor.]
  hints: [What would block the light?, What would hold it up and leave no holes?]
  criteria:
    Covers the window with a listed thing that blocks light. Covering the baby does not count.: 40
    ? >-
      Says how the cover stays up with no damage and nobody holding it, such as with plasters, by
      wetting the foil, or by shutting the window on the towel. Any workable way counts, but not
      nails.
    : 60
  samples:
    Stick foil over the glass with the plasters.: [40, 60]
    Nail the towel over the window.: [40, 0]
    Sing to the baby.: [0, 0]

the-thirsty-plant:
  text: >-
    {Her} is going away for ten days. Her plant needs a little water all the time, and would rot
    if it stood in water. {asides} She has only a large plastic bottle, a pin, a cotton shoelace, a
    bucket and a tap. Nobody can visit.
  question: How can she keep it watered?
  asides: [The plant was a birthday present., Her train leaves at noon.]
  hints: [Something must hold the water., 'Water creeps along cotton, and through tiny holes.']
  criteria:
    ? >-
      Leaves a store of water for the plant, in the bottle or the bucket, with the plant not in
      it.
    : 40
    ? >-
      Says how water reaches the soil slowly with only listed things, such as through a pinhole,
      along the lace, from the bottle pushed neck down into the soil, or from a barely dripping
      tap. Any workable way counts, and also earns the first criterion.
    : 60
  samples:
    Fill the bucket and run the shoelace from it into the soil.: [40, 60]
    Fill the bottle, prick it and stand it in the pot.: [40, 60]
    Leave a bucket of water beside it.: [40, 0]
    Stand the plant in a full bucket.: [0, 0]

the-burst-bag:
  text: >-
    {Him}'s bag has ripped to shreds, and twenty {fruit} lie on the path. {asides} He has only his
    zipped jacket, a belt, a large umbrella and a comb. It is a warm, dry day.
  question: Give two different ways to carry them all home in one trip.
  casts: [{fruit: oranges}, {fruit: apples}, {fruit: onions}]
  asides: [He has been to the market., His house is past the school.]
  hints: [Clothes can hold things., Think of an umbrella the other way up.]
  criteria:
    ? >-
      Gives one way to hold all twenty with only listed things or his clothes, such as the jacket
      as a bundle, the jacket belted and filled, or the umbrella upside down. Hands or pockets
      alone do not count.
    : 60
    Gives a second such way, which uses a different thing, or the same thing differently.: 40
  samples:
    Bundle them in the jacket, or open the umbrella upside down and fill it.: [60, 40]
    Tie them up in his jacket.: [60, 0]
    Put them in his pockets or get another bag.: [0, 0]

the-round-flower-bed:
  text: >-
    {Her} wants to mark a neat circle, four metres across, on her lawn. {asides} She has only a
    long rope, two sticks, a bag of flour and a dinner plate.
  question: How can she make it truly round, and easy to see?
  asides: [She plans to grow roses there., The grass was cut yesterday.]
  hints: [Every part of a circle is equally far from the middle., White shows well on grass.]
  criteria:
    ? >-
      Keeps an even distance from a fixed middle with listed things, such as by circling a stick
      with the rope tight. Any workable way counts, but not judging by eye.
    : 60
    Leaves a visible line with listed things, such as flour, a scratch or the rope laid down.: 40
  samples:
    Tie the rope to a stick in the middle and walk round with it tight, pouring flour.: [60, 40]
    Walk in a circle sprinkling flour.: [0, 40]
    Put the plate in the middle.: [0, 0]

the-sleepwalker:
  text: >-
    {Him} sleeps deeply, and wants to be woken if his sleepwalking brother opens the front door,
    which swings inward. {asides} The door must stay unlocked. He has only some empty
    cans, thread, a pillow and a newspaper.
  question: What can he set up before he goes to bed?
  asides: [His brother is visiting for a week., They both have work tomorrow.]
  hints: [Which thing can be noisy?, Let the door itself move it.]
  criteria:
    ? >-
      Listed things give a signal that could wake him, such as clattering cans or a thread tugging
      his finger. Any workable signal counts, but not rustling paper.
    : 50
    ? >-
      Opening the door, or walking up to it, would set off the signal, such as by knocking
      something over or pulling a thread.
    : 50
  samples:
    Stack the cans against the door so that they crash when it opens.: [50, 50]
    Tie the thread from the handle to his toe.: [50, 50]
    Use the cans to make a noise.: [50, 0]
    Lock the door.: [0, 0]

the-beach-game:
  text: >-
    {Her} and {Him} are on a sandy beach, and want to play a board game. It needs a grid of squares
    and twelve pieces each. {asides} They have only a stick, five shells, plenty of identical
    bottle tops and some seaweed.
  question: How can they make the board, and tell whose pieces are whose?
  asides: [The tide is going out., They learned the game at school.]
  hints: [Sand can be marked., A bottle top has two sides.]
  criteria:
    Makes a grid with what is there, such as by drawing in the sand or laying out seaweed.: 40
    ? >-
      Gives two sets of twelve that can be told apart, such as tops face up and face down, tops
      with and without seaweed, or tops against bits of stick. Any workable way counts, but five
      shells alone are too few for a set.
    : 60
  samples:
    Draw squares in the sand. One plays with the tops upside down.: [40, 60]
    Draw it with the stick. One has shells and the other has tops.: [40, 0]
    Go for a swim instead.: [0, 0]

the-group-photograph:
  text: >-
    {Her} and four friends are alone in a flat, bare field, and want a photograph of them all from
    head to toe. {asides} Her phone has a timer, but falls over if stood up. They have only a
    bicycle with a stand, a hair band, their shoes and a sandwich.
  question: How can they take it with nobody holding the phone?
  asides: [They met at college., It is nearly four o'clock.]
  hints: [Something must grip the phone or prop it up., They need time to get into place.]
  criteria:
    ? >-
      Keeps the phone upright with listed things, such as by standing it in a shoe, leaning it on
      something, or tying it to the bicycle. Any workable way counts.
    : 70
    Uses the timer, a video or a voice command, so that everybody can be in the picture.: 30
  samples:
    Stand the phone in a shoe, set the timer and run back.: [70, 30]
    Use the timer.: [0, 30]
    Ask a stranger to take it.: [0, 0]
