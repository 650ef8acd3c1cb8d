# Words in [4 brackets] appear from that difficulty. The first ending means {a}, the second {b}.

seesaw:
  pronoun: she
  text: >-
    On the seesaw, {a} sank to the ground and {b} was left up in the air[2, while {c} watched from
    a swing].[4 The two sat like that for a while, laughing.][5 Kicking and bouncing made no
    difference.] The seesaw only balanced when she {ending}.
  plain: [took off a heavy backpack, put on a heavy backpack]
  subtle: [slid closer to the middle, slid further from the middle]

settling-up:
  pronoun: he
  text: >-
    {a} and {b} agreed to split the cost of a trip equally[2, after {c} dropped out]. {a} paid for
    the hotel, and {b} for the bus, which was far cheaper.[4 All the receipts went into an
    envelope.][5 Adding them up took most of the journey back.] So at the end, he {ending}.
  plain: [was owed some money, still owed some money]
  subtle: [collected the difference, made up the difference]

borrowed-coat:
  pronoun: she
  text: >-
    [2 At a picnic with {c},] {a} borrowed a coat from {b}[4, who had brought a spare one]. The
    sleeves turned out to be far too long[5 and had to be rolled up twice]. That was no surprise,
    as she {ending}.
  plain: [was the shorter of the two, was the taller of the two]
  subtle: [normally wore two sizes smaller, normally wore two sizes larger]

office-cold:
  pronoun: he
  text: >-
    {a} started sneezing on Monday, and {b}, who sits at the next desk, on Thursday.[2 {c} stayed
    well all week.][4 The office is small, and the windows do not open.][5 By Friday the tissues
    had run out.] Everyone assumed that he had {ending}.
  plain: [passed the cold on, caught the cold from the other]
  subtle: [brought the cold to work, picked up the cold at work]

routes:
  pronoun: she
  text: >-
    {a} and {b} left the hotel at the same moment[2 to meet {c} at the station][4, each sure of the
    best way]. They walked equally fast[5, and neither stopped for anything], but {a} arrived well
    before {b}, because she {ending}.
  plain: [took a shorter route, took a longer route]
  subtle: [went across the park, went around the park]

head-start:
  pronoun: he
  text: >-
    To make the race fair, {a} gave {b} a head start[2, which {c} measured out][4 along the path
    from the gate to the big tree].[5 Nobody watching complained.] After all, he {ending}.
  plain: [usually won, usually lost]
  subtle: [had spent the summer training, had spent the summer ill in bed]

hushed-party:
  pronoun: she
  text: >-
    {a} stopped talking[2 to {c}] about the party the moment that {b} walked in[4, and began on the
    weather instead][5, a little too loudly], because she {ending}.
  plain: [was afraid of spoiling the surprise, was going to get a surprise]
  subtle: [was not supposed to tell, was not supposed to know]

say-again:
  pronoun: he
  text: >-
    {a} kept asking {b} to say everything again[2 as they walked to meet {c}][4, though the street
    was quiet][5 and the two were side by side]. The trouble was that he {ending}.
  plain: [could not hear well, did not speak clearly]
  subtle: [had a thick scarf over his ears, had a thick scarf over his mouth]

holiday-photos:
  pronoun: she
  text: >-
    {a} is in none of the photos from the trip, while {b} is in almost all[2, and {c} is in about
    half].[4 There are over two hundred, from six different towns.][5 They fill three albums.] The
    difference is no mystery, as she was {ending}.
  plain: [always behind the camera, always jumping in front of the camera]
  subtle:
    - the one who best knew how to work the camera
    - the only one who never took a turn with the camera

losing-on-purpose:
  pronoun: he
  text: >-
    [2 With {c} looking on,] {a} lost to {b} at chess on purpose[4, giving away one piece after
    another][5 until the game was over], because he {ending}.
  plain: [wanted to be kind, needed cheering up]
  subtle: [could not bear to watch a tantrum, could not bear to be beaten]

strides:
  pronoun: he
  text: >-
    When they walk side by side[2 to visit {c}], {a} takes three steps for every two that {b}
    takes.[4 Neither ever falls behind.][5 The same thing happens uphill and downhill.] The steps
    differ because he {ending}.
  plain: [has shorter legs, has longer legs]
  subtle: [is still only a child, is no longer a child]

shared-book:
  pronoun: she
  text: >-
    {a} and {b} were reading the same copy of a book together[2, as {c} had taken the other one][4
    and the library was shut]. At the end of every page {a} had to wait for {b}[5, gazing out of
    the window], because she {ending}.
  plain: [read so quickly, read so slowly]
  subtle: [skipped all the hard words, looked up all the hard words]

copied-essay:
  pronoun: she
  text: >-
    {a} finished an essay on Monday. {b} wrote one on Friday, with exactly the same odd mistakes.[2
    The essay by {c} had none of them.][4 The class was told nothing at first.][5 The papers were
    laid side by side and checked twice.] Clearly she had {ending}.
  plain: [been copied, been copying]
  subtle: [let someone see her work, let someone do her thinking]

bargain:
  pronoun: he
  text: >-
    [2 At a market run by {c},] {a} sold {b} an old painting for almost nothing.[4 The frame was
    cracked and the canvas was filthy.] When the picture turned out to be worth a fortune[5, and
    the story was in all the papers], he {ending}.
  plain: [was furious about the sale, was delighted about the sale]
  subtle: [hoped that the sale could be undone, feared that the sale could be undone]

wager:
  pronoun: she
  text: >-
    {a} bet {b} that rain would spoil the picnic.[2 {c} refused to bet at all.][4 The morning began
    with dark clouds.] The day stayed dry to the end[5, and everyone sat out until sunset], so she
    {ending}.
  plain: [lost, won]
  subtle: [went home a little poorer, went home a little richer]

overflow:
  pronoun: he
  text: >-
    {a} and {b} live in the same building[2, across the road from {c}]. When {a} let a bath
    overflow, {b} got a wet ceiling.[4 The plaster took a month to dry.][5 Luckily the two are
    still friends.] As you would expect, he {ending}.
  plain: [lives on a higher floor, lives on a lower floor]
  subtle: [has more stairs to climb, has fewer stairs to climb]

stand-in:
  pronoun: she
  text: >-
    [2 At the school that {c} founded,] {a} taught the first class of the day in place of {b}[4,
    and the pupils did a spelling test][5 instead of their usual painting]. The change was made
    because she {ending}.
  plain: [was free that morning, was ill that morning]
  subtle: [had a gap in her timetable, had a nail in her tyre]

new-locks:
  pronoun: she
  text: >-
    After {b} moved out[2 to live with {c}], {a} had all the locks changed[4, at the front and the
    back][5, though the work took all day and cost a lot], because she {ending}.
  plain: [no longer felt safe, could not be trusted]
  subtle: [had never got the spare key back, had never given the spare key back]

familiar-face:
  pronoun: he
  text: >-
    [2 While waiting for {c} at the airport,] {a} recognised {b} at once, although the two had
    never met.[4 {b} just nodded politely at the stranger.][5 The queue moved on.] The meeting was
    so one-sided because he {ending}.
  plain: [was a big fan, was a big star]
  subtle: [spent a lot of time watching television, spent a lot of time on television]

one-vote:
  pronoun: she
  text: >-
    {a} beat {b} by a single vote[2, with {c} far behind in last place].[4 The papers were counted
    three times.][5 The club had never known so close an election.] There would have been a
    different winner if she had {ending}.
  plain: [got two fewer votes, got two more votes]
  subtle: [offended two of her supporters, fetched two more of her supporters]

night-window:
  pronoun: she
  text: >-
    That night, {a} could see {b} through the window, but {b} could not see {a}.[2 {c} was away on
    holiday.][4 There were no curtains, and the glass was clean.][5 The two were only a few steps
    apart.] The view worked only one way because she {ending}.
  plain: [was standing in the dark, was standing in the light]
  subtle: [had just switched her lamp off, had just switched her lamp on]

heat:
  pronoun: it
  nouns: [plate, bowl, pan]
  text: >-
    [2 The {c} was still in the cupboard.] {Name} took the {a} out of a hot oven and put the {b},
    straight from the fridge, on top.[4 The two were left like that on the table][5, while the
    guests arrived and sat down][4.] Within minutes it had {ending}.
  plain: [become much cooler, become much warmer]
  subtle: [given up a lot of heat, taken in a lot of heat]
  others: [oven, fridge, table, cupboard]

damp:
  pronoun: it
  nouns: [towel, shirt, sheet]
  text: >-
    [2 Leaving the {c} on the bed,] {Name} rolled up the wet {a} inside the dry {b} and pressed
    hard[4, kneeling on the bundle][5 and counting slowly to a hundred]. Afterwards it was
    {ending}.
  plain: [drier than before, wetter than before]
  subtle: [lighter than before, heavier than before]
  others: [bed]

clocks:
  pronoun: it
  nouns: [kitchen clock, bedroom clock, hall clock]
  text: >-
    [2 The {c} has no hands.] The {a} says ten past three, while the {b} says three o'clock.[4 Both
    were set correctly ten days ago.][5 Nobody has touched either since.] {Name} knows why they
    differ: it {ending}.
  plain: [runs fast, runs slow]
  subtle: [gains a minute a day, loses a minute a day]

layers:
  pronoun: it
  nouns: [map, poster, calendar]
  text: >-
    On the wall[2, well above the {c}], the {a} covers one corner of the {b}.[4 Both are stuck down
    firmly with glue.][5 Neither has ever been moved.] So it must have {ending}.
  plain: [been put up later, been put up earlier]
  subtle: [spent less time there, spent more time there]
  others: [wall, corner, glue]

scratch:
  pronoun: it
  nouns: [grey stone, white stone, black stone]
  text: >-
    {Name}[2 put the {c} aside, and] rubbed the {a} against the {b}[4, back and forth for a full
    minute]. The {b} got scratched and the {a} did not[5, as a close look under a lamp confirmed].
    The test showed that it {ending}.
  plain: [was the harder of the two, was the softer of the two]
  subtle: [would last longer as a doorstep, would be easier to carve]
  others: [lamp]

dry-patch:
  pronoun: it
  nouns: [van, car, tractor]
  text: >-
    [2 The {c} was away being repaired.] After the storm, the ground was dry under the {a} but wet
    under the {b}.[4 The two stood side by side in a level yard.][5 The sun had not come out yet.]
    Clearly it had {ending}.
  plain: [been parked there before the rain, been parked there after the rain]
  subtle: [sat still through the bad weather, been on the move in the bad weather]
  others: [ground, storm, yard, sun]

candles:
  pronoun: it
  nouns: [red candle, white candle, green candle]
  text: >-
    The {a} and the {b} were the same size when new[2, like the {c}, which is still in the box].
    Now the {a} is much shorter than the {b}.[4 Both were first used last night.][5 They stood on
    the same table.] The lengths differ because it {ending}.
  plain: [burned for more time, burned for less time]
  subtle: [was lit an hour earlier, was blown out an hour earlier]
  others: [box, table]

river:
  pronoun: it
  nouns: [farm, factory, campsite]
  text: >-
    [2 Since the {c} closed, only the {a} and the {b} are left in the valley.] Whatever the {a}
    spills into the river soon floats past the {b}.[4 People have complained for years.][5 Foam and
    bottles go by every day.] The rubbish goes that way because it lies {ending}.
  plain: [further upstream, further downstream]
  subtle: [further from the sea, closer to the sea]
  others: [river, sea, valley]

far-and-near:
  pronoun: it
  nouns: [tower, chimney, crane]
  text: >-
    The {a} and the {b} are exactly the same height[2, and the {c} is half as tall]. Yet from the
    school gate the {a} looks far taller than the {b}.[4 The land is flat all around.][5 Visitors
    are often fooled.] The heights seem different because it is {ending}.
  plain: [much nearer, much further away]
  subtle: [only a minute's walk away, a good half hour's walk away]
  others: [school, gate, land]

squashed:
  pronoun: they
  nouns: [peaches, tomatoes, plums]
  text: >-
    {Name} carried the {a} and the {b} home in one deep bag[2, and the {c} in a box].[4 The road
    was long and bumpy.] The {a} got squashed but the {b} did not[5, though all were equally ripe],
    because they {ending}.
  plain: [were at the bottom, were at the top]
  subtle: [had gone in first, had gone in last]

dust:
  pronoun: it
  nouns: [guitar, violin, drum]
  text: >-
    In the music room[2, where the {c} used to be], the {a} was thick with dust, while the {b} had
    none.[4 The two lay on the same shelf.][5 Nobody ever came in to clean.] Plainly {Name} had
    {ending}.
  plain: [not played it for months, played it very recently]
  subtle: [grown tired of it, grown fond of it]
  others: [shelf, room, dust]

use-by:
  pronoun: it
  nouns: [fish, chicken, beef]
  text: >-
    [2 The {c} was safe in the freezer.] Not wanting to waste food, {Name} cooked the {a} on Monday
    and saved the {b} for Thursday[4, on the top shelf of the fridge][5, behind the milk], because
    it {ending}.
  plain: [would go bad sooner, would stay fresh longer]
  subtle: [had the earlier date on the label, had the later date on the label]
  others: [freezer, fridge, milk, food]

narrow-lane:
  pronoun: it
  nouns: [van, taxi, tractor]
  text: >-
    The {a} and the {b} met nose to nose in a long, narrow lane[2, while the {c} went by on the
    main road].[4 There was no room to pass.][5 Both drivers got out and talked.] In the end the
    {a} reversed out to make way for the {b}. That was only sensible, since it {ending}.
  plain: [would have a short way to go backwards, would have a long way to go backwards]
  subtle: [had only just entered the lane, had almost got through the lane]
  others: [lane, road]

sweetness:
  pronoun: it
  nouns: [mug, glass, flask]
  text: >-
    {Name} stirred one spoonful of sugar into the {a}, and one into the {b}[2, but none into the
    {c}].[4 The tea in each came from the same pot.][5 All the sugar dissolved.] The drink in the
    {a} tasted far sweeter than the drink in the {b}, because it {ending}.
  plain: [held less tea, held more tea]
  subtle: [had been filled only halfway, had been filled right to the top]
  others: [pot, sugar, spoon]
