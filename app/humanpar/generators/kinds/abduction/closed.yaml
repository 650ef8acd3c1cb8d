the-puddle:
  text: '{Her} comes home and finds a puddle on the kitchen floor. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [She has been out since eight., The floor is made of grey tiles.]
  cases:
    - answer: The roof leaks.
      plain: It has rained all day, and there is a wet stain on the ceiling above the puddle.
      subtle: Her umbrella has been up all day. The lampshade above the puddle is wet too.
    - answer: The power has been off.
      plain: The puddle is beside the freezer, and all the food inside has thawed.
      subtle: The clock on the oven is flashing, and her ice cream has turned to soup.
    - answer: The cat knocked something over.
      plain: Her vase lies on its side, and there are little wet paw marks on the table.
      subtle: Tulips lie scattered on the table, and a line of small damp spots leads to a basket.
    - answer: A pipe is dripping.
      plain: The water comes from the cupboard under the sink, where everything is soaked.
      subtle: >-
        The sink is dry, but the boxes stored below it are soggy. She mops, and it comes back.

the-wet-visitor:
  text: '{Him} arrives at his friend''s door, wet, on a day without a cloud. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [He has come to return a book., He lives across town.]
  cases:
    - answer: He fell into a pond.
      plain: He is soaked from head to foot, with green weed in his hair.
      subtle: His boots squelch, and something small is wriggling in his coat pocket.
    - answer: He ran all the way.
      plain: He is red in the face and out of breath, and his shirt is damp under the arms.
      subtle: >-
        Only his forehead and the back of his shirt are wet, and at first he can hardly speak.
    - answer: A passing car splashed him.
      plain: One leg, the one that was nearest the road, is spattered with muddy water.
      subtle: >-
        It poured last night. His left side is spotted brown to the waist, and his right is dry.
    - answer: He has just had a shower.
      plain: His clothes are dry, but his hair is dripping and smells of shampoo.
      subtle: Only his hair is wet. He smells of lemons, and has a little foam behind one ear.

the-empty-office:
  text: '{Her} gets to her office at ten, and nobody is there. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [She has been away for a month., Twenty people work with her.]
  cases:
    - answer: There has been a fire alarm.
      plain: >-
        Coats and hot drinks have been left behind, and everyone is standing out in the street.
      subtle: Tea is steaming on the desks, a chair is on its side, and the emergency door is open.
    - answer: It is a public holiday.
      plain: The desks are tidy, and the shops and schools nearby are all shut too.
      subtle: All is dark and tidy. Her bus was almost empty, and the bank next door is shut.
    - answer: The firm has moved.
      plain: All the desks and computers are gone, and a note on the door gives another address.
      subtle: >-
        There are only dents in the carpet, and four screw holes where the name sign used to be.
    - answer: They are planning to surprise her.
      plain: It is her birthday, and she hears giggling from behind a door.
      subtle: She turns forty today. She can smell candles, and somewhere a voice says, "Shh!"

the-borrowed-car:
  text: '{Him} lent his car to his sister for a day. {asides} When he gets it back, {clue}'
  question: What did she most likely use it for?
  asides: [The car is six years old., She filled the tank.]
  cases:
    - answer: A trip to the seaside
      plain: there is sand on the floor and a shell on the seat.
      subtle: the mats are gritty, and two damp patches on the seats have dried with salty edges.
    - answer: Taking a pet to the vet
      plain: the back seat is covered in fur, and there is a receipt for an injection.
      subtle: >-
        it smells of disinfectant, he keeps sneezing, and there are nose marks low on a window.
    - answer: Driving a bride to her wedding
      plain: there are white ribbons on the mirrors, and a piece of veil in the door.
      subtle: it has been polished, and he finds white petals and a scrap of white lace inside.
    - answer: Moving some furniture
      plain: the back seats are folded flat, and the knob of a drawer is rolling about.
      subtle: >-
        the back seats are down, and he finds a rope, a small brass hinge and four square dents.

the-sick-plant:
  text: 'One of {Her}''s pot plants is dying. {asides} {clue}'
  question: What is the likeliest cause?
  asides: [She bought it in spring., It cost very little.]
  cases:
    - answer: Too much water
      plain: The soil is like mud, and the saucer under the pot is always full.
      subtle: She, her husband and her son each believe that they alone give it its daily drink.
    - answer: Too little light
      plain: It stands in a dark corner, and has grown long and pale.
      subtle: It is pale and thin, and every stem leans towards the crack of the door.
    - answer: Something is eating it
      plain: Its leaves are full of holes, and there is a slimy trail on the pot.
      subtle: >-
        Each morning there is a little less of each leaf, and a new silvery line on the shelf.
    - answer: A very cold night
      plain: It was healthy until she left it outside in a frost.
      subtle: It was fine when she put it out last evening. Today the puddles are solid.

the-friendly-stranger:
  text: 'A woman whom {Him} does not recognise greets him warmly. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [He is waiting for a train., She is carrying a red bag.]
  cases:
    - answer: She has mistaken him for someone else.
      plain: She calls him {Him2}, which is the name of his twin.
      subtle: She calls him {Him2} and asks after his daughters. He has no children.
    - answer: She has read his name badge.
      plain: He has come from a conference, and a card is still pinned to his jacket.
      subtle: >-
        He has come straight from a conference. She glances at his chest before saying "{Him}".
    - answer: She knew him as a child.
      plain: She says that he has grown, and that she taught him to read.
      subtle: She is about eighty, and asks whether he still hides his carrots under the plate.
    - answer: She has seen him on television.
      plain: He was on a quiz show last night, and she says he deserved to win.
      subtle: She says, "Bad luck on that last question! We were all shouting it from our sofa."

the-quiet-bakery:
  text: 'The takings at {Her}''s bakery have dropped this month. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [She opened it nine years ago., The shop has a yellow door.]
  cases:
    - answer: A rival has opened nearby.
      plain: Her old customers walk past, carrying loaves in bags with a name that is new to her.
      subtle: The street is as busy as ever, but people already have warm loaves under their arms.
    - answer: Someone is stealing from the till.
      plain: She sells just as many loaves at the same prices, yet there is less money each night.
      subtle: Her prices are the same, and every loaf is still sold and paid for by noon.
    - answer: Fewer people use her street.
      plain: The bus stop outside has been moved, and every shop in the row is quiet.
      subtle: >-
        The shoe mender and the florist next door say the same, ever since the bridge was shut.
    - answer: Her bread has got worse.
      plain: She changed to a cheaper flour, and people who try one loaf do not come back.
      subtle: Since she began using a new flour, the bin outside has been full of half-eaten rolls.

the-sneezes:
  text: '{Him} has fits of sneezing, and keeps a note of when. {clue} {asides}'
  question: What is the likeliest cause?
  asides: [He is thirty-four., He works in a bank.]
  cases:
    - answer: Animal hair
      plain: It happens only in homes where there is a cat or a dog.
      subtle: It happens at the stables, and beside one friend, whose sofa is scratched to ribbons.
    - answer: Pollen from plants
      plain: It happens only outdoors, when the flowers are out.
      subtle: It happens in parks and fields, for the same six weeks each year, but not after rain.
    - answer: Household dust
      plain: It happens only when he sweeps, or opens boxes that have stood for years.
      subtle: >-
        It happened in the attic, when he beat a rug, and when he took down some very old books.
    - answer: Someone's perfume
      plain: It happens only near his boss, on days when she smells strongly of roses.
      subtle: It happens near his boss, but only since she was given a tiny, costly glass bottle.

the-late-friend:
  text: '{Her} waits an hour at a cafe, but {Him} does not come. {asides} {clue}'
  question: What is the likeliest explanation?
  asides: [They have been friends for years., She has ordered some tea.]
  cases:
    - answer: He is at the wrong place.
      plain: He sends a message, "I am at the cafe. Where are you?"
      subtle: He sends a message, "Got us a table by the piano." She can see no piano.
    - answer: He has the wrong day.
      plain: He sends a message, "Looking forward to seeing you tomorrow!"
      subtle: He sends a message, "Shall I book us a table? I can ring them in the morning."
    - answer: He has overslept.
      plain: >-
        She phones. He answers with a yawn, from his bed, and gasps when she tells him the time.
      subtle: He answers her ninth call in a thick, slow voice, "Why ring so earl... oh no!"
    - answer: He is stuck in traffic.
      plain: >-
        She phones. He says that he set off early, and she hears engines and horns all round him.
      subtle: >-
        She phones. Over the hooting, he says he has passed just two lamp posts in half an hour.

the-night-noise:
  text: '{Him} keeps hearing a knocking sound in his new home. {clue} {asides}'
  question: What is the likeliest cause?
  asides: [He moved in last month., The house has two bedrooms.]
  cases:
    - answer: A loose shutter swinging
      plain: It comes from outside one window, and only when the wind blows.
      subtle: It comes only on days when his washing dries fast and his hat will not stay on.
    - answer: The water pipes
      plain: It comes only just after somebody turns off a tap.
      subtle: It comes once as each shower ends, and each time the washing machine has filled.
    - answer: A small animal in the roof
      plain: It moves about above him at night, and he has found droppings in the attic.
      subtle: >-
        It comes after dark, from a different spot each time, and stops for a while if he coughs.
    - answer: A neighbour doing repairs
      plain: It comes from next door, along with the sound of a saw and a drill.
      subtle: >-
        It comes only on weekends, from nine to five, and always stops for an hour at lunchtime.
