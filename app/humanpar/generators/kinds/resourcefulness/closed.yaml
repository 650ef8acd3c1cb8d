no-toolbox:
  text: '{Her} is staying in a flat that has no tools. {asides} {clue}'
  question: Which of these would help her most?
  asides: [It belongs to her cousin., The nearest shop is shut.]
  cases:
    - answer: A rubber glove
      plain: She cannot open a jar, because her hand keeps slipping on the lid.
      subtle: She wants to turn a smooth, round tap, but her fingers just slide round it.
    - answer: A thin coin
      plain: She must undo a large screw with a straight slot in its head.
      subtle: The cover of the clock's battery is held shut by a metal stud with a slot across it.
    - answer: A bar of soap
      plain: A wooden drawer rubs at the sides, and she wants it to slide more easily.
      subtle: The dry wooden runners of a drawer squeal and drag whenever she pulls it.
    - answer: A pile of old newspapers
      plain: Cold air is blowing in through the long gap under the door.
      subtle: She cannot sleep for the strip of light that comes in under the bedroom door.

getting-it-back:
  text: '{Him} is helping at a school. {asides} {clue}'
  question: Which of these would best get it back?
  asides: [He goes there twice a week., The bell will ring soon.]
  cases:
    - answer: A magnet on a thread
      plain: A steel key has dropped through the bars of a drain, and lies two metres down.
      subtle: >-
        The only nail that fits the class's model has rolled into a deep drain with a fixed
        grille.
    - answer: Sticky tape on a long ruler
      plain: A paper ticket has slipped into the thin gap behind a fixed cupboard.
      subtle: A child's photograph lies flat on the floor, in a finger-wide gap under the stage.
    - answer: An umbrella with a curved handle
      plain: A cloth bag is hanging by its strap from a branch, just too high for him to reach.
      subtle: A child's wicker basket lies on the far side of a ditch, a little beyond his arm.
    - answer: A kitchen sieve
      plain: A small glass bead is lost somewhere in a bucket of fine, dry sand.
      subtle: A child's tooth has come out, and vanished into a big bowl of flour.

nothing-to-measure-with:
  text: '{Her} is at a cabin with no ruler, scales or clock. {asides} {clue}'
  question: Which of these would help her most?
  asides: [She left her phone at home., She is there until Sunday.]
  cases:
    - answer: A ball of string
      plain: She wants to know if a heavy table is too wide for the door, before she moves it.
      subtle: She wonders which of two huge trees has the thicker trunk. They look much alike.
    - answer: An empty cup
      plain: She must put exactly twice as much water as rice into the pot.
      subtle: A drink for a sick calf must be three parts milk to one part water.
    - answer: A song that she knows well
      plain: She wants to boil her egg for the same length of time every morning.
      subtle: Two children each want a turn on the swing, and neither turn must last longer.
    - answer: A 1 kg packet of sugar
      plain: She wants a rough idea of how much her parcel weighs.
      subtle: She has caught a fish, and her brother is sure to ask roughly how heavy it was.

calling-for-help:
  text: '{Him} is lost on a wild coast, and his voice has gone. {asides} {clue}'
  question: Which of these would help him most?
  asides: [He set out on Monday., He still has some biscuits.]
  cases:
    - answer: A shaving mirror
      plain: >-
        The midday sun is blazing, and he sees a ship far out at sea, much too far off to hear.
      subtle: It is noon, without a cloud. A ship is passing, five kilometres out.
    - answer: A pan and a spoon
      plain: It is daytime, in thick fog. Searchers are close by, but nobody can see a thing.
      subtle: One morning he hears searchers pass by, in mist so thick that he cannot see his feet.
    - answer: A bicycle lamp
      plain: >-
        It is a dark, clear night, and he sees a ship far out at sea, much too far off to hear.
      subtle: It is midnight, with stars but no moon. A ship is passing, two kilometres out.
    - answer: A heap of white pebbles
      plain: He must move on, and wants to show anyone who comes next week which way he went.
      subtle: >-
        He is leaving his camp to look for a river. Searchers may get there days after he goes.

at-the-camp:
  text: '{Her} is camping, and has left half her kit at home. {asides} {clue}'
  question: Which of these would help her most?
  asides: [Her friends arrive tomorrow., The tent is a borrowed one.]
  cases:
    - answer: A thick wool sock
      plain: The metal handle of her pan is too hot to hold.
      subtle: Her tea is in a tin mug with no handle, and it is burning her fingers.
    - answer: A clean plastic bag
      plain: She must bring water up from the stream, and has no bottle or pot.
      subtle: Her dog is too lame to walk to the stream, fifty steps away, and badly needs a drink.
    - answer: A long, thin cord
      plain: She has washed six shirts, and wants to hang them between two trees.
      subtle: Mice are about, so tonight her food box should dangle well below a high branch.
    - answer: The lid from a can of beans
      plain: She wants to slice an onion, and has no knife.
      subtle: She has one raw carrot, and the soup needs it in thin rounds.

keeping-track:
  text: '{Him} easily gets in a muddle, and has nothing to write with. {asides} {clue}'
  question: Which trick would help him most?
  asides: [His father was just the same., He has had a busy week.]
  cases:
    - answer: Put it on top of his shoes
      plain: He must not leave the house tomorrow morning without a certain letter.
      subtle: >-
        Three mornings running, he has got to work and found his sister's book was still at home.
    - answer: Tie a bright ribbon to it
      plain: He can never tell his black suitcase from all the others at the airport.
      subtle: Six people at work have an umbrella just like his, and he keeps taking the wrong one.
    - answer: Move a bean to his other pocket each time
      plain: He means to run round the park twenty times, but always loses count.
      subtle: >-
        He is paid for every load of bricks he carries, and by noon is never sure what he is owed.
    - answer: Take a photograph before he starts
      plain: He must unplug twelve cables, and later put each one back in the same socket.
      subtle: He is to dust his aunt's forty ornaments, and she notices if any changes its place.

no-common-language:
  text: '{Her} is abroad, where nobody speaks her language. {asides} {clue}'
  question: What would work best?
  asides: [She arrived on Friday., It is her first trip there.]
  cases:
    - answer: Hum for a few moments
      plain: In a music shop, she wants to buy a song that she heard, but does not know its name.
      subtle: She would love the street band to play again the piece that they played yesterday.
    - answer: Hold up some fingers
      plain: At the ticket window, she needs to say that she wants four tickets.
      subtle: The baker has understood that she wants rolls, but is putting only one in the bag.
    - answer: Show a family photograph
      plain: She has lost her brother in the market, and wants to ask if anyone has seen him.
      subtle: She wants to ask the hotel doorman whether her husband has gone out yet.
    - answer: Hug herself and shiver
      plain: She wants to tell the hotel owner that her room is too cold.
      subtle: She wants the hotel owner to understand that one thin blanket is not enough.

fair-shares:
  text: '{Him} and {Her} want to settle something fairly. {asides} {clue}'
  question: Which plan suits best?
  asides: [They are cousins., They have argued before.]
  cases:
    - answer: One divides it, and the other picks a part.
      plain: They both want to eat half of an oddly shaped cake, and have nothing to weigh it with.
      subtle: Both are hungry, there is one lumpy pie, and each fears being given less.
    - answer: They toss a coin, and the winner has it.
      plain: They have one ticket for tonight's show. Both long to go, and it cannot be sold.
      subtle: >-
        Their uncle has one spare seat for his only balloon flight ever, and offers it to either.
    - answer: They have it for a week each, in turn.
      plain: They were given one bicycle. Both love riding it, and will do so for years.
      subtle: Their grandmother left them her guitar. Both play, and neither could bear to lose it.
    - answer: They sell it and split the money.
      plain: They were left a valuable piano. Neither plays it or has room for it.
      subtle: Together they won a new motorbike. Neither can ride, and neither wants to learn.

too-hard-to-move:
  text: '{Him} has something to move, and nobody to help him. {asides} {clue}'
  question: Which plan would work best?
  asides: [He has the whole afternoon., His neighbour is on holiday.]
  cases:
    - answer: Slide it along on a blanket
      plain: A solid stone statue must cross a polished floor without scratching it.
      subtle: A solid oak block that he can barely tip must cross the room. The floor marks easily.
    - answer: Empty it first
      plain: A light plastic barrel must go up some steps, but it is full of rainwater.
      subtle: >-
        He carried a tub up to the roof with one hand. After a week of rain, he cannot shift it.
    - answer: Make a slope with a plank
      plain: A heavy motorbike must be wheeled up into the back of a van.
      subtle: His lawnmower rolls well but is too heavy to lift, and the shed floor is knee high.
    - answer: Take it to pieces
      plain: A light bed frame, held together by bolts, is too big to go through the door.
      subtle: He bolted a light desk together in the attic. Now it will not fit through the hatch.

tracking-it-down:
  text: '{Her} has been searching for ten minutes, with no luck. {asides} {clue}'
  question: What should she try?
  asides: [She has not had lunch yet., Her brother says to give up.]
  cases:
    - answer: Keep very still and listen
      plain: Her loudly ticking clock is somewhere in a pile of boxes.
      subtle: Her old alarm clock, fully wound, was packed in one of thirty boxes.
    - answer: Make the room completely dark
      plain: A toy star that glows is lying somewhere on a patterned carpet.
      subtle: She is in the attic on a sunny day, hunting for a tiny hole in the roof.
    - answer: Hold it under water
      plain: >-
        Air is leaking very slowly and silently from a beach ball, and she cannot find the hole.
      subtle: Her swimming ring goes soft over three days, yet she can find no mark on it.
    - answer: Put out a dish of food
      plain: Her hungry kitten is hiding somewhere in the garden, without making a sound.
      subtle: Her rabbit has been hiding in the garden since yesterday, and has had no breakfast.
