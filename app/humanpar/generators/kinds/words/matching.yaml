analogy:
  prompt: "{cue} is to what?"
  easy:
    Cat is to kitten as bird: chick
    Bee is to hive as bird: nest
    Dog is to fur as bird: feathers
    Pig is to snout as bird: beak
    Wolf is to pack as bird: flock
  middle:
    Song is to composer as book: author
    Film is to viewer as book: reader
    Painting is to gallery as book: library
    Shirt is to cotton as book: paper
    Poem is to verse as book: chapter
  hard:
    Rest is to tiredness as water: thirst
    Lava is to rock as water: ice
    Electricity is to cable as water: pipe
    Food is to famine as water: drought
    Sand is to grain as water: drop

opposite:
  prompt: Which word means the opposite of "{cue}"?
  easy:
    empty: full
    early: late
    heavy: light
    wide: narrow
    noisy: quiet
  middle:
    scarce: plentiful
    timid: bold
    rigid: flexible
    temporary: permanent
    vague: precise
  hard:
    reluctant: eager
    deliberate: accidental
    compulsory: optional
    concise: wordy
    lenient: strict

stronger:
  prompt: Which word is a much stronger way to say "{cue}"?
  easy:
    big: enormous
    cold: freezing
    tired: exhausted
    afraid: terrified
    dirty: filthy
  middle:
    dislike: loathe
    like: adore
    surprise: astound
    ask: beg
    damage: wreck
  hard:
    careful: meticulous
    hungry: ravenous
    poor: destitute
    happy: elated
    silly: ludicrous

two-meanings:
  prompt: Which word can mean both {cue}?
  easy:
    a flying animal and a stick for hitting a ball: bat
    a piece of jewellery and the sound of a bell: ring
    '"not heavy" and "not dark"': light
    part of a finger and a thing that you hammer: nail
    a small clock and "to look at": watch
  middle:
    a season and a metal coil: spring
    a contest and a stick for lighting fires: match
    a tall bird and a lifting machine: crane
    a sea animal and "to close tightly": seal
    part of a hand and a kind of tree: palm
  hard:
    '"reasonable" and "pale"': fair
    '"a penalty" and "very thin"': fine
    '"steady" and "a business"': firm
    '"a noise" and "in good condition"': sound
    '"obvious" and "flat land"': plain

idiom:
  prompt: |-
    A friend says, "{cue}"

    What has your friend done?
  easy:
    I kept my mouth shut.: said nothing
    I lent a hand.: helped someone
    I changed my mind.: made a new decision
    I lost my temper.: become angry
    I broke my word.: failed to keep a promise
  middle:
    I let the cat out of the bag.: revealed a secret
    I threw in the towel.: stopped trying
    I burned the midnight oil.: worked very late
    I buried the hatchet.: ended a quarrel
    I jumped the gun.: acted too soon
  hard:
    I spread myself too thin.: taken on more tasks than is wise
    I burned my bridges.: left no way to go back
    I cut corners.: skipped steps to save effort
    I sat on the fence.: refused to take a side
    I faced the music.: accepted the consequences

linking-word:
  prompt: |-
    Which word best fills the gap?

    {cue}
  easy:
    "I was tired, ____ I went to bed.": so
    "Is the baby a boy ____ a girl?": or
    She is taller ____ her brother.: than
    "I knocked twice, ____ nobody came.": but
    I wonder ____ it will rain.: if
  middle:
    The seeds will die ____ you water them.: unless
    She slept soundly ____ the noise outside.: despite
    We could not decide ____ to stay or go.: whether
    I met a man ____ dog had won a prize.: whose
    "He cannot swim, and ____ can I.": neither
  hard:
    "Leave now, as ____ you will miss the bus.": otherwise
    "My old job was dull, ____ this one is fun.": whereas
    They went ahead ____ of the cost.: regardless
    "You may borrow it, ____ that you bring it back.": provided
    "Who else is coming, ____ you and me?": besides

definition:
  prompt: Which word describes someone who {cue}?
  easy:
    faces danger without running away: brave
    never wants to do any work: lazy
    always tells the truth: honest
    is nervous of meeting people: shy
    always wants more than their share: greedy
  middle:
    believes almost anything: gullible
    is never late: punctual
    wastes no money: thrifty
    refuses to change their mind: stubborn
    takes care not to offend: tactful
  hard:
    sees a selfish reason behind every kind act: cynical
    blames others for things that they do themselves: hypocritical
    "acts on sudden wishes, without thinking": impulsive
    is so satisfied that they stop trying: complacent
    talks to adults as if they were slow children: condescending

rhyme:
  prompt: Said aloud, which word rhymes with "{cue}"?
  easy:
    blue: shoe
    high: pie
    chair: bear
    eight: late
    said: bed
  middle:
    home: comb
    room: tomb
    Tom: bomb
    gum: numb
    time: climb
  hard:
    stuff: rough
    snow: dough
    zoo: through
    "off": cough
    now: bough

sound-alike:
  prompt: Which of these sounds exactly like another word that means "{cue}"?
  easy:
    the number after seven: ate
    the ocean: see
    a male child: sun
    sixty minutes: our
    seven days: weak
  middle:
    a rose or a tulip: flour
    a time without war: piece
    to take what is not yours: steel
    the bottom of a foot: soul
    to give a job to: higher
  hard:
    permitted: aloud
    a visitor: guessed
    thin fog: missed
    a group of musicians: banned
    to grab: sees

compound:
  prompt: |-
    Which word can be joined to the end of each of these, to make three new words?

    {cue}
  easy:
    "bed, bath, class": room
    "foot, basket, snow": ball
    "tooth, hair, paint": brush
    "note, cook, text": book
    "birth, week, pay": day
  middle:
    "day, moon, head": light
    "key, card, cup": board
    "farm, green, ware": house
    "rain, over, under": coat
    "fire, birth, work": place
  hard:
    "dead, out, guide": line
    "hard, space, member": ship
    "frame, net, fire": work
    "pit, down, night": fall
    "tear, back, rain": drop

verb-partner:
  prompt: |-
    Which verb goes naturally before all three of these?

    {cue}
  easy:
    "a bus, a ball, a cold": catch
    "a bill, the rent, a fine": pay
    "a joke, a lie, the truth": tell
    "a horse, a bicycle, a camel": ride
    "a game, the piano, a trick": play
  middle:
    "a habit, the law, a leg": break
    "a picture, a crowd, a conclusion": draw
    "a secret, a diary, your balance": keep
    "a child, a question, your voice": raise
    "a trap, a date, an example": set
  hard:
    "a match, a deal, a pose": strike
    "a shadow, a vote, a spell": cast
    "a grudge, fruit, a resemblance": bear
    "tears, light, leaves": shed
    "a risk, a bath, an errand": run

shared-part:
  prompt: |-
    In everyday English, what can all three of these be said to have?

    {cue}
  easy:
    "a car, a bicycle, a bus": wheels
    "a bird, a plane, a bee": wings
    "a cup, a suitcase, a door": handles
    "a book, a magazine, a passport": pages
    "a guitar, a violin, a kite": strings
  middle:
    "a comb, a saw, a shark": teeth
    "a bottle, a guitar, a giraffe": necks
    "a table, a journey, a spider": legs
    "a tree, a bank, a railway": branches
    "a clock, a monkey, a game of cards": hands
  hard:
    "a needle, a storm, a potato": an eye
    "a river, a cave, a jar": a mouth
    "a book, a hedgehog, a cactus": a spine
    "a nail, a school, a queue": a head
    "a mountain, a ladder, a page": a foot

same-sense:
  prompt: |-
    "{cue}"

    Which sentence uses the word in capitals in the same sense?
  easy:
    She can RUN very fast.: We had to RUN for the bus.
    They RUN a small hotel.: Who will RUN the company?
    Tears RUN down his face.: Rivers RUN into the sea.
    These toys RUN on batteries.: The engine will not RUN.
    She plans to RUN for mayor.: He may RUN in the election.
  middle:
    The pencil has a sharp POINT.: Mind the POINT of the knife.
    There is no POINT in waiting.: What is the POINT of this rule?
    We lost the game by one POINT.: Each right answer earns a POINT.
    "At that POINT, I woke up.": By this POINT, it was dark.
    You made a good POINT in the debate.: I agree with her last POINT.
  hard:
    The jug can HOLD two litres.: The hall will HOLD ninety people.
    We HOLD a meeting every month.: They will HOLD the wedding outdoors.
    I hope that this weather will HOLD.: Her luck cannot HOLD for ever.
    The police can HOLD him for a day.: The rebels still HOLD two prisoners.
    Many people HOLD that it is wrong.: Some doctors HOLD a different view.

made-up:
  prompt: Suppose that to "vask" something means to fold it. Which word would mean "{cue}"?
  easy:
    to fold again: revask
    to open out what was folded: unvask
    a person who folds: vasker
    able to be folded: vaskable
    to fold wrongly: misvask
  middle:
    impossible to fold: unvaskable
    folded in advance: prevasked
    able to be folded again: revaskable
    folded wrongly: misvasked
    folded too much: overvasked
  hard:
    not yet folded again: unrevasked
    opened out again: reunvasked
    impossible to fold again: unrevaskable
    able to be opened out again: reunvaskable
    wrongly folded again: misrevasked
