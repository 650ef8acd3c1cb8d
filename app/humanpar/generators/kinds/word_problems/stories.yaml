# `figures.py` gives the numbers. From difficulty 4, `further` adds a step where `{clue}` stands.
# The numbers in asides, `{few}` and `{many}`, never matter.
gain-and-loss:
  text: >-
    There are {start} passengers on a {vehicle}. {asides} At the first stop, {off} get off and
    {on} get on. {clue}
  further: At the second stop, {off2} get off and {on2} get on.
  question: How many passengers are on the {vehicle} now?
  asides: ["It is running {few} minutes late.", "It is on route {many}."]
  casts: [{vehicle: train}, {vehicle: ferry}]
change:
  text: >-
    {Her} buys {count} {goods} at ${price} each. {clue} {asides} She pays with ${paid}.
  further: She also buys a bag for ${bag}.
  question: How many dollars should she get back?
  unit: dollars
  asides: ["The shop has {many} shelves.", "She waits {few} minutes to pay."]
  casts: [{goods: notebooks}, {goods: candles}, {goods: mugs}, {goods: plants}]
comparison:
  text: >-
    {Her} has read {fewer} pages of a book. {Him} has read {more} pages of it. {asides} {clue}
  further: Then {Her} reads another {extra} pages.
  question: How many more pages has {Him} read than {Her}?
  further_question: Now how many more pages has {Him} read than {Her}?
  asides: ["The book has {many} chapters.", "They began it {few} weeks ago."]
fewer-than:
  text: >-
    {Her} has {has} {things}. That is {lead} more than {Him} has. {clue} {asides}
  further: "{Him} has {lead2} more than {Her2}."
  question: How many {things} does {Him} have?
  further_question: How many {things} does {Her2} have?
  asides: ["{Him} is {many} years old.", "They have been collecting for {few} years."]
  casts: [{things: stamps}, {things: shells}, {things: postcards}]
discount:
  text: >-
    A {goods} usually costs ${price}. {asides} In a sale, the shop takes {share}% off. {clue}
  further: Delivery then adds ${delivery}.
  question: How many dollars does it cost in the sale?
  further_question: How many dollars does it cost in the sale, with delivery?
  unit: dollars
  asides: ["It weighs {few} kg.", "The shop has {many} of them."]
  casts: [{goods: chair}, {goods: bicycle}, {goods: desk}, {goods: tent}]
fraction:
  text: >-
    A {group} has {size} members, and {top}/{bottom} of them can {skill}. {asides}
  question: How many of the members can {skill}?
  further_question: How many of the members cannot {skill}?
  asides: ["It meets {few} times a month.", "It began {many} years ago."]
  casts: [{group: choir, skill: read music}, {group: walking club, skill: swim}]
average:
  text: "A team plays {games} games. {asides} Its scores are {scores}."
  question: What is its average (mean) score?
  asides: ["Each game lasts {many} minutes.", "The team has {few} coaches."]
distance:
  text: >-
    {Her} cycles at {speed} km per hour for {hours} hours. {clue} {asides}
  further: Then she walks at {speed2} km per hour for {hours2} hours.
  question: How many kilometres does she travel?
  unit: km
  asides: ["Her bag weighs {few} kg.", "At the end she rests for {many} minutes."]
rounding-up:
  text: >-
    {Her} expects {guests} guests at a {event}. {clue} {asides} Each table seats {seats} guests.
  further: Then {absent} of them say that they cannot come.
  question: What is the smallest number of tables that will seat all the guests who come?
  asides: ["The band has {few} players.", "The hall is {many} metres long."]
  casts: [{event: wedding}, {event: dinner}]
left-over:
  text: >-
    A baker makes {made} {goods}. {clue} {asides} She fills as many boxes as she can, with {size}
    in each box.
  further: She throws away {burnt} burnt ones.
  question: How many {goods} are left over?
  further_question: How many good {goods} are left over?
  asides: ["She began {many} minutes ago.", "She has {few} ovens."]
  casts: [{goods: cakes}, {goods: rolls}, {goods: pies}]
elapsed-time:
  text: >-
    One afternoon, a concert begins at {begins} and ends at {ends}. {asides} {clue}
  further: The music stops only once, for a break of {pause} minutes.
  question: How many minutes does the concert last?
  further_question: How many minutes of music are there?
  unit: minutes
  asides: ["A ticket costs ${many}.", "There are {few} singers."]
better-buy:
  text: >-
    A pack of {small} {goods} costs ${small_cost}. A pack of {large} of the same {goods} costs
    ${large_cost}. {asides} {Him} needs exactly {needed} {goods}.
  question: How many dollars cheaper is it to buy them in large packs than in small packs?
  unit: dollars
  asides: ["The shop is {few} km away.", "The shop closes in {many} minutes."]
  casts: [{goods: light bulbs}, {goods: towels}]
sharing:
  text: >-
    A group of {friends} friends eat together. {asides} The food costs ${bill}. {clue} They share
    the whole cost equally.
  further: The drinks cost another ${drinks}.
  question: How many dollars does each friend pay?
  unit: dollars
  asides: ["They sit at table {many}.", "They wait {few} minutes to order."]
scaling:
  text: >-
    A recipe for {serves} people needs {grams} grams of {food}. {asides} {Him} is cooking it for
    {people} people. {clue}
  further: He already has {has} grams.
  question: How many grams of {food} does he need?
  further_question: How many more grams of {food} does he need?
  unit: grams
  asides: ["It takes {many} minutes to cook.", "The recipe has {few} steps."]
  casts: [{food: rice}, {food: flour}, {food: cheese}]
ratio:
  text: >-
    A necklace has only black and white beads. There are {black} black beads for every white
    bead. {asides} There are {total} beads in all.
  question: How many of the beads are white?
  further_question: How many more black beads than white beads are there?
  asides: ["The necklace costs ${many}.", "Each bead is {few} mm wide."]
rows:
  text: >-
    A hall has {rows} rows of seats, with {seats} seats in each row. {asides} Only {empty} seats
    are empty. {clue}
  further: Then {leave} people leave their seats and go home.
  question: How many seats have someone in them?
  asides: ["The hall has {few} doors.", "It was built {many} years ago."]
fixed-charge:
  text: >-
    Renting a {thing} costs ${fee} to start with, plus ${rate} for each hour. {asides} {Her} pays
    ${paid} in all. {clue}
  further: That includes ${lunch} for her lunch.
  question: For how many hours does she rent it?
  unit: hours
  asides: ["The shop has {many} of them.", "It is {few} km from her home."]
  casts: [{thing: boat}, {thing: van}, {thing: bicycle}]
saving:
  text: >-
    {Him} has ${has}, and wants a {goods} that costs ${price}. {asides} Each week he earns
    ${earns}, and saves {clue}.
  plain: all of it
  further: all but ${spends} of it
  question: After how many weeks will he first have enough?
  unit: weeks
  asides: ["He is {many} years old.", "The shop is {few} km away."]
  casts: [{goods: guitar}, {goods: camera}, {goods: radio}]
backwards:
  text: >-
    {Her} picks some {fruit}. {asides} She gives half of them to {Him}. Then she sells {sold}.
    {clue} Now she has {left}.
  further: Then she gives half of the rest to {Her2}.
  question: How many {fruit} did she pick?
  asides: ["It takes her {many} minutes.", "They come from {few} trees."]
  casts: [{fruit: apples}, {fruit: lemons}, {fruit: mangoes}]
ages:
  text: >-
    {Her} is {age} years old. {Him} is {gap} years older than she is. {clue} {asides}
  further: "{Her2} is {gap2} years younger than {Him}."
  question: How old will {Him} be when {Her} is {later}?
  further_question: How old will {Her2} be when {Her} is {later}?
  unit: years
  asides: ["They live {many} km apart.", "They meet {few} times a year."]
fence:
  text: >-
    A garden is a rectangle, {length} metres long and {width} metres wide. {asides} A fence goes
    all the way round its edge. {clue}
  further: The only gaps in the fence are {gates} openings, each {gate} metres wide.
  question: How many metres of fence are there?
  unit: metres
  asides: ["The garden has {few} trees.", "It is {many} metres from a road."]
posts:
  text: >-
    A straight path is {length} metres long. Along one side there is a lamp every {gap} metres,
    with one at each end. {clue} {asides}
  further: The other side has the same.
  question: How many lamps are there?
  asides: ["Each lamp cost ${many}.", "The path is {few} metres wide."]
overlap:
  text: >-
    In a group of {size} people, {tea} like tea and {coffee} like coffee. {asides} {clue}
  plain: Everyone likes at least one of the two.
  further: There are {neither} who like neither.
  question: How many like both tea and coffee?
  asides: ["Their average age is {many}.", "They come from {few} towns."]
sum-and-gap:
  text: >-
    Two boxes weigh {total} kg together. {asides} One is {gap} kg heavier than the other.
  question: How many kilograms does the lighter box weigh?
  unit: kg
  asides: ["Each is {many} cm tall.", "They will arrive in {few} days."]
leaking:
  text: >-
    A tank holds {size} litres when full. {clue} {asides} Each minute, {fills} litres flow in and
    {leaks} litres leak out.
  plain: It starts empty.
  further: It starts with {start} litres in it.
  question: How many minutes does it take to fill?
  unit: minutes
  asides: ["It is {few} years old.", "It is {many} cm tall."]
workers:
  text: >-
    A team of {workers} painters can paint a school in {days} days. All painters work at the same
    speed. {asides}
  question: How many days would {team} painters take?
  unit: days
  asides: ["The school has {many} rooms.", "Each painter has {few} brushes."]
place-in-line:
  text: >-
    People are waiting in one line. {asides} Counting from the front, {Her} is number {front}.
    Counting from the back, she is number {back}. {clue}
  further: Then {leave} people leave and {join} others join the line.
  question: How many people are in the line?
  further_question: How many people are in the line now?
  asides: ["Tickets cost ${many}.", "The doors open in {few} minutes."]
profit:
  text: >-
    {Him} buys {count} {goods} for ${cost} in total. {asides} {clue} for ${price} each.
  plain: He sells them all
  further: He breaks {broken}, and sells the rest
  question: How many dollars more does he get than he spent?
  unit: dollars
  asides: ["Each is {many} cm wide.", "The market is {few} km away."]
  casts: [{goods: bowls}, {goods: plates}, {goods: mirrors}]
