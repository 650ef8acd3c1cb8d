spare-ticket:
  text: >-
    {Her} knows that her neighbour {Him} loves {show}, has lost his job, and never accepts gifts.
    {asides} She buys two tickets and tells him, "I was sent an extra one by mistake. It will only
    go in the bin."
  question: Why does she say this, instead of the truth?
  asides:
    - They have lived side by side for six years.
    - Their doors face each other.
  casts:
    - show: football
    - show: the theatre
    - show: jazz
  hints:
    - Think about what he would say to a present.
    - How might it feel to be given things when you are poor?
  criteria:
    Says that she wants him to accept a ticket that he would refuse as a gift: 50
    "Says that this spares his pride, or keeps him from feeling pitied or in debt": 50
  samples:
    So that he will take it without feeling like a charity case.: [50, 50]
    "hes too proud for a gift, this way he can say yes and keep his dignity": [50, 50]
    Otherwise he would not take it.: [50, 0]
    She does not want to embarrass him.: [0, 50]
    The ticket office made a mistake.: [0, 0]
    she wants to sell it to him: [0, 0]

wrong-listener:
  text: >-
    At a school fair, {Him} tells a woman whom he has just met, "Avoid the {food}. I could hardly
    swallow it." {asides} The woman goes pink and says, "I was up at five this morning. I must have
    mixed up the jars." {Him} wishes that he could disappear.
  question: Why does he feel so bad, and what had he meant to do?
  asides:
    - A band is playing nearby.
    - The fair is raising money for books.
  casts:
    - food: lemon cake
    - food: apple pie
  hints:
    - Why was the woman up at five?
    - Did he know that when he spoke?
  criteria:
    "Says that the woman made the {food} that he criticised": 60
    "Says that he meant to help or to chat, or did not know that it was hers": 40
  samples:
    She baked it. He was only trying to give her a friendly warning.: [60, 40]
    he insulted her baking without knowing it was hers: [60, 40]
    "Because she made the {food}.": [60, 0]
    He was trying to be helpful.: [0, 40]
    "The {food} has made him sick.": [0, 0]
    he woke her up too early: [0, 0]

empty-house:
  text: >-
    {Her} lives alone and has no pets. {asides} Late one night, she hears someone trying the handle
    of her back door. She calls out, "{Him}, wake up and let the dogs out!"
  question: Why does she say this, and what does she hope will happen?
  asides:
    - She had been reading in bed.
    - Her house is the last in the street.
  hints:
    - Who can hear her?
    - What does that person know about who lives there?
  criteria:
    Says that she wants the intruder to believe that a man or dogs are there: 60
    Says that she hopes the intruder will be scared away: 40
  samples:
    "It is a bluff. If the burglar thinks she has a man and dogs, he will run.": [60, 40]
    pretending shes not alone so they get scared and leave: [60, 40]
    To make it sound as if she has company.: [60, 0]
    She hopes they go away.: [0, 40]
    The dogs need a walk.: [0, 0]
    she is dreaming about her husband: [0, 0]

knowing-too-much:
  text: >-
    {Her} comes home and tells her son, "Someone has been at the {treat} that I hid." She says
    nothing more. {asides} "It was not me," he says. "I cannot even reach the top of the wardrobe."
    She folds her arms and smiles.
  question: What does she now believe, and why?
  asides:
    - He is building a tower on the floor.
    - She still has her coat on.
  casts:
    - treat: chocolate
    - treat: box of sweets
  hints:
    - Look closely at what she told him.
    - Then look at what he seems to know.
  criteria:
    Says that she believes that her son took it: 40
    Says that he knew the hiding place without being told: 60
  samples:
    "That he did it, since she never said where it was hidden.": [40, 60]
    hes guilty - how else would he know it was on the wardrobe: [40, 60]
    "She thinks he ate it, because children love sweet things.": [40, 0]
    "He is innocent, as he is too short.": [0, 0]
    that her husband took it: [0, 0]

second-spill:
  text: >-
    A nervous young guest knocks over his {drink} at {Her}'s dinner table, and the room goes
    silent. {asides} A moment later {Her}, who is never clumsy, looks at her own glass and tips it
    over with her elbow. "These silly glasses!" she says. "It happens all the time."
  question: Why does she do this, and how does it help?
  asides:
    - There are ten people at the table.
    - The main course has just arrived.
  casts:
    - drink: water
    - drink: juice
  hints:
    - Was her spill an accident?
    - Think about how the guest is feeling.
  criteria:
    Says that she does it to ease the guest's embarrassment: 60
    "Says that it makes his spill seem normal or not his fault, or draws eyes from him": 40
  samples:
    "To make him feel better: now it looks like the fault of the glasses.": [60, 40]
    "so he isnt embarrassed, he's not the only one any more": [60, 40]
    She is being kind so that he does not feel ashamed.: [60, 0]
    The glasses are badly made.: [0, 0]
    she is angry and is mocking him: [0, 0]

early-bird:
  text: >-
    {Him} promised to help {Her} move house at eight in the morning. {asides} He strolls up at
    {time}, just as she carries in the last box. "Oh, good," she says. "I do not know how I would
    have managed without you."
  question: What does she really mean, and how does she feel?
  asides:
    - Her new home is near the park.
    - He is wearing a blue cap.
  casts:
    - time: three in the afternoon
    - time: five in the afternoon
  hints:
    - How much of the work did he do?
    - People sometimes say the opposite of what they mean.
  criteria:
    "Says that she means he was no help, or came too late to be of use": 60
    Says that she is annoyed or let down: 40
  samples:
    "She is being sarcastic: he did nothing, and she is cross.": [60, 40]
    that he was useless and way too late. shes fed up: [60, 40]
    She means that she did it all without him.: [60, 0]
    Angry.: [0, 40]
    She is grateful for his help.: [0, 0]
    she needs him to carry the box: [0, 0]
