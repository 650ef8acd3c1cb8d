the-cyclist:
  text: >-
    {Her} left for work on her bicycle, as usual. {asides} She arrives forty minutes late. Her
    fingers are black and greasy. She is not hurt, and she is riding the bicycle.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - She works at a library.
    - It is a Wednesday.
  hints:
    - Which part of a bicycle is oily?
    - What might she have stopped to do?
  criteria:
    ? >-
      Accounts for why she is late, such as a stop for a repair. Any believable cause counts,
      whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the grease, such as from handling the chain or a wheel. Any believable cause
      counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for why she can ride now, such as that the fault was mended or was someone else's.
      Any believable cause counts, whether stated or plainly implied.
    : 30
  samples:
    Her chain came off, and it took her ages to put it back on.: [35, 35, 30]
    She overslept.: [35, 0, 0]
    She likes cycling.: [0, 0, 0]

the-cold-dinner:
  text: >-
    {Him} calls at his sister's house one evening. {asides} A half-eaten dinner for two is on the
    table. The car is gone. So is the bag that she has kept packed by the door since her eighth
    month.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He has brought back a ladder.
    - The house is at the end of a lane.
  hints:
    - Who keeps a bag packed for weeks?
    - The eighth month of what?
  criteria:
    ? >-
      Accounts for the unfinished meal, by something sudden. Any believable cause counts, whether
      stated or plainly implied.
    : 35
    ? >-
      Accounts for the missing car, by a journey that they had to make. Any believable cause
      counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the bag, by a need that she had expected for weeks, such as a birth. Any
      believable cause counts, whether stated or plainly implied.
    : 30
  samples:
    ? >-
      She went into labour during dinner, so they grabbed the bag and drove to hospital.
    : [35, 35, 30]
    They drove to the shops.: [0, 35, 0]
    They are upstairs.: [0, 0, 0]

the-dry-patch:
  text: >-
    {Her} looks out at her street in the morning. {asides} The whole road is wet, except for one
    dry rectangle. The rectangle is about four metres long. The sky is now clear.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - She lives opposite a school.
    - She has just made coffee.
  hints:
    - What is that size, and often stands in a road?
    - What was the weather like earlier?
  criteria:
    ? >-
      Accounts for the wet road under a clear sky, such as by earlier rain or street washing. Any
      believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the dry patch, by something of about that size that covered it, such as a car.
      Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for why the patch can now be seen: the thing has since gone. Any believable cause
      counts, whether stated or plainly implied.
    : 30
  samples:
    It rained in the night while a car was parked there, and the car has just left.: [35, 35, 30]
    It rained earlier.: [35, 0, 0]
    Somebody painted the sky.: [0, 0, 0]

the-pink-shirts:
  text: >-
    {Him} comes to football practice looking embarrassed. {asides} His white shirt is now pale
    pink. So are his white shorts. His new red scarf is paler than it was last week.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He plays in goal.
    - The practice starts at seven.
  hints:
    - Where might all three have been together?
    - Colour can move.
  criteria:
    ? >-
      Accounts for why the shirt and shorts both changed, such as being washed or soaked in the
      same load. Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for where the pink came from, such as the scarf's dye. Any believable cause counts,
      whether stated or plainly implied.
    : 35
    ? >-
      Accounts for why the scarf is paler, such as that its colour ran. Any believable cause
      counts, whether stated or plainly implied.
    : 30
  samples:
    He washed them all together and the dye ran out of the scarf.: [35, 35, 30]
    The scarf faded in the sun.: [0, 0, 30]
    He is shy.: [0, 0, 0]

the-man-in-slippers:
  text: >-
    On a cold morning, {Her} sees her neighbour outside his house. {asides} He is in pyjamas and
    slippers. He is holding an empty rubbish bin. He is trying to push open his own kitchen
    window.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He is a dentist.
    - His house is painted white.
  hints:
    - Why did he first go out?
    - Why does he not use the door?
  criteria:
    ? >-
      Accounts for the pyjamas, such as that he meant to be out for only a moment. Any believable
      cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the bin, such as that he went to empty it or fetch it, or means to stand on it.
      Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the window, such as that he is locked out. Any believable cause counts, whether
      stated or plainly implied.
    : 30
  samples:
    He popped out to empty the bin, and the door locked behind him.: [35, 35, 30]
    He was taking out the rubbish.: [35, 35, 0]
    He is on his way to work.: [0, 0, 0]

the-wrong-suitcase:
  text: >-
    {Him} gets home from the airport. {asides} The black suitcase that he has brought back looks
    just right, but is full of dresses that he has never seen. That evening a worried stranger
    phones him, though he has told nobody his number.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He has been at a trade fair.
    - The flight was on time.
  hints:
    - Many suitcases look alike.
    - What do people write on a luggage label?
  criteria:
    ? >-
      Accounts for the dresses in a case that looked right, such as that he took a similar one.
      Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for why the stranger calls, such as that she has his case or wants her own. Any
      believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for how the stranger got his number, such as from his label, his things or the
      airline. This must be said.
    : 30
  samples:
    ? >-
      He and a woman took each other's identical cases, and she found his number on the tag.
    : [35, 35, 30]
    He picked up a woman's case by mistake and she wants it back.: [35, 35, 0]
    He had a long flight.: [0, 0, 0]

the-flashing-clock:
  text: >-
    {Her} wakes up and looks around. {asides} Her plug-in alarm clock did not ring, and is
    flashing 00:00. The ice in her freezer has melted and frozen again. The lights all work.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - She has a meeting today.
    - She went to bed at eleven.
  hints:
    - What do a clock and a freezer both need?
    - Things may be different now from in the night.
  criteria:
    ? >-
      Accounts for the clock, such as by a loss of power. Any believable cause counts, whether
      stated or plainly implied.
    : 35
    ? >-
      Accounts for the melting, by the same cause. Any believable cause counts, whether stated or
      plainly implied.
    : 35
    ? >-
      Accounts for why the ice froze again and the lights work, such as that the power came back.
      Speaking of the cut as past or as lasting some hours is enough. Any believable cause counts,
      whether stated or plainly implied.
    : 30
  samples:
    The power was off for hours in the night and then came back.: [35, 35, 30]
    Her clock is broken.: [35, 0, 0]
    She was very tired.: [0, 0, 0]

the-striped-coat:
  text: >-
    {Him} comes back from a walk in the park. {asides} There are three green stripes across the
    back of his coat. There are two more on the seat of his trousers. He says that a small sign
    must have blown away.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He goes there most days.
    - He had taken a newspaper.
  hints:
    - What in a park touches both your back and your seat?
    - What might the sign have said?
  criteria:
    ? >-
      Accounts for the green, such as wet paint. Any believable cause counts, whether stated or
      plainly implied.
    : 35
    ? >-
      Accounts for why it is in stripes in those places, such as that he sat on a bench. Any
      believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the sign, such as that it would have warned him. Saying that he had no warning
      is enough. Any believable cause counts, whether stated or plainly implied.
    : 30
  samples:
    He sat on a freshly painted bench because the wet paint sign had gone.: [35, 35, 30]
    He brushed against some paint.: [35, 0, 0]
    He likes parks.: [0, 0, 0]

the-fat-cat:
  text: >-
    {Her} is puzzled by her cat. {asides} It hardly touches its food. It is getting fatter, and
    the vet says it is healthy and not pregnant. Yesterday it came home wearing a collar that she
    has never seen.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - It is four years old.
    - She got it from her aunt.
  hints:
    - Where does it go all day?
    - Who would put a collar on it?
  criteria:
    ? >-
      Accounts for the weight, by food from somewhere else. Any believable cause counts, whether
      stated or plainly implied.
    : 35
    ? >-
      Accounts for the uneaten food, such as that it is already full. Saying that it eats
      elsewhere is enough. Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the collar, such as that whoever feeds it takes it for a stray or for their
      own. Any believable cause counts, whether stated or plainly implied.
    : 30
  samples:
    A neighbour thinks it is a stray, and has been feeding it and gave it a collar.: [35, 35, 30]
    It is catching lots of mice.: [35, 35, 0]
    It is ill.: [0, 0, 0]

the-white-ring:
  text: >-
    {Him} comes back from two weeks at the seaside with a deep tan. {asides} There is a pale band
    round his left wrist. He keeps glancing at that wrist, and sighing. He has asked the hotel to
    search his room.
  question: What has probably happened? Give one explanation that covers every odd detail.
  asides:
    - He went there by train.
    - He has brought back some sweets.
  hints:
    - What keeps the sun off a wrist?
    - Where might that thing be now?
  criteria:
    ? >-
      Accounts for the pale band, by something that he wore in the sun, such as a watch or a
      bracelet. Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the glances, such as habit or missing the thing. Saying that he has lost it is
      enough. Any believable cause counts, whether stated or plainly implied.
    : 35
    ? >-
      Accounts for the search, such as that he lost it or left it there. Any believable cause
      counts, whether stated or plainly implied.
    : 30
  samples:
    He wore his watch all holiday and then left it at the hotel.: [35, 35, 30]
    He wore a watch in the sun.: [35, 0, 0]
    He did not enjoy the food.: [0, 0, 0]
