leaving-early:
  text: >-
    {Her} was at a friend's party. {asides} {clue} She fetched her coat and left, long before the
    end.
  question: Why did she most likely leave?
  asides:
    - It was on the third floor.
    - She had brought a box of chocolates.
  cases:
    - answer: To avoid someone
      plain: Then a man whom she could not stand walked in.
      subtle: >-
        She had asked twice whether {Him} was invited, and had come only because he was not. At
        nine she heard his laugh in the hall.
    - answer: She feared an accident at home
      plain: Suddenly she remembered that she had left the oven on.
      subtle: >-
        Someone asked how she got her dress so smooth. She began to say "I ironed it just before I
        came", and froze.
    - answer: She felt ill
      plain: Her head began to throb and her stomach turned.
      subtle: >-
        She had been the only one to try the fish, and by nine she had gone quiet and rather grey.
    - answer: She felt like an outsider
      plain: For two hours, nobody spoke to her.
      subtle: >-
        The other guests had all been at school together, and every story began with "Remember
        when".

not-hungry:
  text: >-
    {Him} had eaten nothing all day, and was out with his friends at a food stall. {asides} {clue}
    "Nothing for me," he said. "I am not hungry."
  question: Why did he most likely say that?
  asides:
    - The market was about to close.
    - They had come by bus.
  cases:
    - answer: To hide that he was short of money
      plain: He had just seen that his wallet was empty.
      subtle: He had read the prices, and felt quietly through each of his pockets.
    - answer: To leave enough for someone else
      plain: There was one pie left, and his friend wanted it too.
      subtle: He heard the cook say "last one", and saw the small boy behind him start to cry.
    - answer: He doubted that the food was safe
      plain: He had noticed flies crawling on the meat.
      subtle: He watched the cook stroke a stray dog and go straight back to work.
    - answer: To save room for a later meal
      plain: His mother was cooking him a huge dinner that night.
      subtle: >-
        He was due at his grandmother's in an hour, and she took it personally if anyone refused a
        third helping.

change-of-plan:
  text: >-
    {Her} and {Him} had agreed to meet at the library this afternoon. {asides} At nine he sent a
    message changing the place to the park, at ten another saying the museum, and at eleven another
    saying the station. {clue}
  question: Where will she go to meet him?
  asides:
    - They have known each other for years.
    - He is bringing a book for her.
  cases:
    - answer: The library
      plain: She has not seen any of the messages.
      subtle: She reads messages at once, but her phone died for good at half past eight.
    - answer: The park
      plain: She has seen only the first message.
      subtle: She reads messages at once, but her phone died for good at half past nine.
    - answer: The museum
      plain: She has seen only the first two messages.
      subtle: She reads messages at once, but her phone died for good at half past ten.
    - answer: The station
      plain: She has seen all three messages.
      subtle: She reads messages at once, but her phone died for good at half past eleven.

birthday-secret:
  text: >-
    {Him} has hidden a bicycle in the shed for {Her}'s birthday. {asides} To fool her, he said that
    her present was a book. {clue}
  question: What does he now think that she expects?
  asides:
    - She will be thirty on Sunday.
    - They live at the edge of town.
  cases:
    - answer: Something to read
      plain: She seemed to believe him, and he has said no more.
      subtle: >-
        She seemed to believe him. Later she looked in the shed while he was away, and she has told
        nobody.
    - answer: Something to ride
      plain: Later he saw her look in the shed and smile.
      subtle: >-
        She seemed to believe him. Later she looked in the shed, and did not notice him watching
        from the window.
    - answer: Something to wear
      plain: Later he said that it was really a coat, and she seemed to believe him.
      subtle: >-
        Later he pretended to order her a coat instead, and saw her listening and smiling. He does
        not know that she has looked in the shed.
    - answer: Nothing at all
      plain: Later he said that there would be no present this year, and she seemed to believe him.
      subtle: >-
        Later he said that he had returned it and could afford no gift. She has secretly looked in
        the shed, but put on a sad face that fooled him.

nearly-six:
  text: >-
    {Her} and {Him} were sitting in her kitchen. {asides} {clue} "It is nearly six," she said, and
    looked at him.
  question: What does she want him to do?
  asides:
    - It had been a warm day.
    - A cat was asleep on a chair.
  cases:
    - answer: Go home
      plain: He was a visitor, he had stayed for hours, and she wanted to be alone.
      subtle: >-
        He had dropped in for five minutes at noon. She had stopped refilling his cup at four.
    - answer: Start cooking
      plain: It was his turn to make dinner, and she was hungry.
      subtle: >-
        He had promised to show off his famous curry, which takes two hours. The onions were still
        in the bag.
    - answer: Turn on the radio
      plain: Her favourite programme was about to be broadcast, and he was nearest to the switch.
      subtle: >-
        She never missed the evening news, but her hands were covered in dough and he was next to
        the shelf.
    - answer: Take his medicine
      plain: The doctor had told him to swallow a pill every evening.
      subtle: >-
        He had come out of hospital with a small brown bottle and strict orders, and he had a poor
        memory.

nice-work:
  text: >-
    {Him} had spent the afternoon painting a room, and {Her} came in to look. {asides} {clue} "Nice
    work," she said.
  question: What is behind her words?
  asides:
    - The colour was pale green.
    - The window was open.
  cases:
    - answer: Real admiration
      plain: The walls were perfect, and she was delighted.
      subtle: >-
        She hunted along every edge for a drip, found none, and asked if he could do her own house
        next.
    - answer: Annoyed sarcasm
      plain: He had spilled paint all over her carpet, and she glared at him.
      subtle: >-
        She had asked him twice to cover her piano. She stood for a while, looking at its new
        spots.
    - answer: Kind encouragement
      plain: The paint was patchy, but he was only seven, and she did not want him to give up.
      subtle: >-
        The paint was patchy, but this was the first thing that he had tried since his illness, and
        he was watching her face anxiously.
    - answer: Hidden envy
      plain: He had done it better than she could, and she hated that, but she forced a smile.
      subtle: >-
        She had always been called the handy one of the family. Now everyone was praising him, and
        her smile was a little stiff.

tent-remark:
  text: >-
    At lunch, {Him} said, "Only a fool would spend a holiday in a tent." {Her} was at the table.
    {asides} {clue}
  question: What was he doing?
  asides:
    - The canteen was nearly full.
    - It was the first day of the month.
  cases:
    - answer: Giving offence by accident
      plain: She loves camping, but he had no idea of that.
      subtle: >-
        She was new there. When she quietly turned over her photos of a campsite, he saw them and
        went scarlet.
    - answer: Trying to hurt her
      plain: He disliked her, and knew very well that she loves camping.
      subtle: >-
        She had just got the job that he wanted. He had waited until she finished describing her
        camping trip, and he did not smile.
    - answer: Teasing her fondly
      plain: She loves camping and is his best friend. He winked, and she laughed.
      subtle: >-
        She said, "Only a snob needs a hotel," as she had every summer for twenty years, and took
        one of his chips.
    - answer: Making fun of himself
      plain: He was just back from a wet week of camping, and grinned as he said it.
      subtle: >-
        She has never camped. He sneezed, scratched his insect bites, and said that he had already
        booked for next year.

admiring-the-view:
  text: >-
    {Him} was walking up a mountain path with two friends. {asides} {clue} "You go on," he said. "I
    want to look at the view."
  question: What is most likely his real reason?
  asides:
    - They had set out after breakfast.
    - There were goats on the slope.
  cases:
    - answer: He needs a rest
      plain: He was exhausted, but too proud to admit it.
      subtle: >-
        He had boasted all week about his fitness. For the last hour he had not had the breath to
        say a word.
    - answer: He is afraid
      plain: Ahead was a narrow bridge, and heights terrify him.
      subtle: >-
        He had been striding along in front, until they turned a corner and he saw the rope bridge
        swaying.
    - answer: He wants them to have time alone
      plain: He knew that one friend was hoping to propose to the other in private.
      subtle: >-
        That morning, one of the two had shown him a ring, and had said, "If only I get the
        chance."
    - answer: He needs to search for something
      plain: He had just noticed that he had dropped the car key, and did not want them to know.
      subtle: >-
        They had trusted him with the only car key. He had just put his hand in his pocket, and a
        finger had come out of the bottom.

walking-away:
  text: >-
    {Her} was looking at a watch on a market stall. {asides} {clue} "I will think about it," she
    said, and began to walk away.
  question: Why is she walking away?
  asides:
    - The stall had a striped roof.
    - It was a busy morning.
  cases:
    - answer: To bring the price down
      plain: >-
        She had plenty of money, but knew that sellers often call you back with a better offer.
      subtle: >-
        She had the full amount ready and meant to have that watch within five minutes. She took
        care to move slowly, listening.
    - answer: She cannot afford it
      plain: She loved it, but it cost ten times what she had.
      subtle: >-
        She had been smiling until she turned over the tag. The figure on it was about what she
        earns in a year.
    - answer: She suspects a fake
      plain: The famous maker's name was spelled wrongly.
      subtle: >-
        She owns one by the same famous maker. On hers the name has two Ls, but here it had only
        one.
    - answer: To buy it later as a surprise
      plain: Her husband, beside her, loved it, and she wanted it to be a secret gift.
      subtle: >-
        Her husband, whose birthday was near, put it down with a sigh. Behind his back, she mouthed
        "Keep it for me" to the seller.

letter:
  text: "{Her} read the letter twice, and her eyes filled with tears. {asides} {clue}"
  question: What is she most likely feeling?
  asides:
    - It had come that morning.
    - She was standing in the hall.
  cases:
    - answer: Relief
      plain: After weeks of fear, she had learned that she was not ill after all.
      subtle: >-
        She had hardly slept since the hospital took the sample. The word that she kept looking at
        was "harmless".
    - answer: Pride
      plain: Her son had won the top prize at his college.
      subtle: >-
        It was from her son, whom she had taught to read herself. For the first time, he had signed
        his name with "Doctor" in front.
    - answer: Guilt
      plain: A friend had been punished for something that she herself had done.
      subtle: >-
        The cleaner wrote that he had been dismissed over the missing money. She knew exactly where
        it had gone: she had spent it.
    - answer: Homesickness
      plain: The letter was from her village, far away, and she longed to be back there.
      subtle: >-
        The news was only gossip about the harvest and the neighbours, but the paper smelled of her
        mother's kitchen, an ocean away.

friends-news:
  text: >-
    "I have been offered a job abroad!" {Him} told his friend {Him2}. {asides} {clue} {Him2} said
    only, "Oh. Well done."
  question: Why was {Him2} not more excited?
  asides:
    - They were waiting for a bus.
    - It was a Friday evening.
  cases:
    - answer: He had wanted the job himself
      plain: "{Him2} had applied for the same post, and had been turned down."
      subtle: In {Him2}'s pocket was a letter from the same firm, which began "We are sorry".
    - answer: He fears being lonely
      plain: "{Him2} has no other friends, and will miss him badly."
      subtle: Since his wife died, {Him2} has had no visitor except {Him}, who comes every Sunday.
    - answer: He thinks that it is a trick
      plain: "{Him2} had read that this firm cheats people with false offers."
      subtle: >-
        {Him} added that there had been no interview, and that he only had to send them a fee
        first.
    - answer: It was not news to him
      plain: "{Him2} had already been told about it last week."
      subtle: >-
        {Him}'s mother had met {Him2} at the market on Monday, and she never could keep anything to
        herself.

spotless-kitchen:
  text: >-
    {Him}, who is sixteen, never helps at home. {asides} Today he cleaned the whole kitchen without
    being asked. {clue}
  question: Why did he most likely do it?
  asides:
    - He spends most evenings in his room.
    - He has a younger sister.
  cases:
    - answer: To get a favour
      plain: He is about to ask his parents for money for a concert.
      subtle: Then he left a notice about a concert on the table, with the ticket price circled.
    - answer: To say sorry
      plain: He felt bad about shouting at his mother last night.
      subtle: >-
        At breakfast he had said something that made his mother go very quiet, and he had thought
        about it all day.
    - answer: To put off other work
      plain: He had an essay to write, and would do anything rather than start it.
      subtle: >-
        He has also sorted his socks by colour. His essay, due tomorrow, still consists of its
        title.
    - answer: To hide what had happened
      plain: He had held a secret party there, and did not want to be found out.
      subtle: >-
        His parents, who had said "no visitors", were due back at noon. He took the thirty paper
        cups to a bin in another street.

man-at-the-gate:
  text: >-
    A lost tourist stopped at {Her}'s gate to ask the way. {asides} Before he could speak, she came
    out of the house. {clue}
  question: What did she think that he had come to do?
  asides:
    - He wore a grey jacket.
    - It was about ten in the morning.
  cases:
    - answer: Make a delivery
      plain: '"Is that my parcel at last?" she said.'
      subtle: '"Where do I sign?" she said, looking round him for the van.'
    - answer: Repair something
      plain: '"Thank goodness! The leaking pipe is upstairs," she said.'
      subtle: '"At last!" she said. "I have been emptying buckets since Tuesday."'
    - answer: Steal something
      plain: '"I know that you are a burglar, and I have called the police," she said.'
      subtle: '"There is nothing here worth having," she said, "and the dog has not been fed."'
    - answer: View the house
      plain: '"You must be the man who is thinking of buying the place," she said.'
      subtle: >-
        "You will love the morning light," she said, "and we could leave the curtains if you wanted
        them."

playing-helpless:
  text: >-
    {Him} knows perfectly well how to use the office printer. {asides} Yet he said to {Her}, "I can
    never work this thing. Could you do it?" {clue}
  question: Why did he pretend?
  asides:
    - It stands by the stairs.
    - It was bought last year.
  cases:
    - answer: To get out of a dull job
      plain: He had five hundred copies to make, and he is lazy.
      subtle: >-
        There were five hundred pages to do. He has found that the same words work at home with the
        washing machine.
    - answer: To have a reason to talk to her
      plain: He finds her charming, and is too shy just to start a chat.
      subtle: >-
        He had only one page, which he did not need. He had combed his hair, and waited until she
        was passing.
    - answer: To build her confidence
      plain: She was new and felt useless, and he wanted her to succeed at something.
      subtle: >-
        It was her first week. He had just overheard her say, close to tears, that she was the only
        one there who knew nothing.
    - answer: To check her skill
      plain: She claimed to be an expert, and he had to find out if that was true.
      subtle: >-
        She had put "expert with all office machines" on her form, and he had to decide by five
        whether to hire her.

loud-greeting:
  text: >-
    {Her} opened her front door and found {Him} outside. {asides} {clue} "Oh, hello, {Him}!" she
    said, very loudly.
  question: Why did she speak so loudly?
  asides:
    - It was early evening.
    - He was wearing a new coat.
  cases:
    - answer: To give a warning
      plain: His friends were inside, preparing a surprise, and needed to know that he had come.
      subtle: >-
        He was twenty minutes early, and in the room behind her, twelve people were still blowing
        up balloons.
    - answer: He has poor hearing
      plain: He is rather deaf.
      subtle: >-
        He is ninety, and she could see that the little device was missing from behind his ear.
    - answer: To remind someone of his name
      plain: Her husband, beside her, had forgotten what the visitor was called.
      subtle: >-
        Her husband, just behind her, had greeted him last time as "my dear... fellow", and had the
        same lost look now.
    - answer: To be heard over a noise
      plain: Workers were drilling in the road.
      subtle: Just behind him, two men in helmets were breaking up the pavement.

refusing-help:
  text: >-
    {Her} was struggling up the stairs with a box, and {Him} offered to carry it. {asides} {clue}
    "No, I can manage," she said.
  question: Why did she most likely refuse?
  asides:
    - She lives on the fourth floor.
    - It was a Saturday.
  cases:
    - answer: To prove that she is strong enough
      plain: He had called her weak, and she wanted to show that he was wrong.
      subtle: >-
        That morning he had laughed, and told everyone that she would be begging for help by the
        first landing.
    - answer: She thinks that he is clumsy
      plain: The box was full of glasses, and he is always dropping things.
      subtle: >-
        The box held her grandmother's plates. She still remembered what had become of her mirror,
        and her lamp, when he last helped.
    - answer: She is worried about his health
      plain: He has a bad back, and she did not want him to hurt it.
      subtle: He had been out of hospital for only a week, and was holding the rail as he spoke.
    - answer: To keep him from seeing inside
      plain: The box held his birthday present, and had no lid.
      subtle: >-
        The box had no lid, and had a ribbon and a card in it. His birthday was on Tuesday. She
        swung it quickly to her other side.

taking-the-blame:
  text: >-
    On the farm where {Her} lives, the gate had been left open and the goats had got out. {asides}
    {clue} "It was my fault," said {Her}. In fact, it was not.
  question: Why did she say so?
  asides:
    - They were found by the river.
    - The farm has twelve of them.
  cases:
    - answer: To protect someone
      plain: Her little brother had done it, and she did not want him to be punished.
      subtle: >-
        She had seen who did it: the new farm boy, who had been told that one more mistake would be
        his last.
    - answer: She believed it
      plain: >-
        She thought that she had forgotten to shut the gate, and did not know that someone had come
        later.
      subtle: >-
        She had used the gate at six, and could not remember shutting it. Nobody had seen the
        stranger who went through at seven.
    - answer: To end a quarrel
      plain: The others had been shouting about it for an hour, and she just wanted peace.
      subtle: >-
        Nobody would be punished, but her uncles had been at it all through dinner, and her head
        was aching.
    - answer: To be taken off a job
      plain: She hated looking after them, and hoped to be replaced.
      subtle: >-
        Her father had said that whoever did it would never be trusted with the five o'clock
        milking again. She hates early mornings.

laughing:
  text: >-
    At dinner, {Him} told a long joke that was not at all funny. {asides} Yet {Her} laughed. {clue}
  question: Why did she most likely laugh?
  asides:
    - There were eight people at the table.
    - The soup had just been served.
  cases:
    - answer: To gain something from him
      plain: He is her boss, and she is hoping for a pay rise.
      subtle: >-
        She had heard it four times before, but next week he would be choosing his new deputy.
    - answer: Out of pity
      plain: Nobody else made a sound, and she felt sorry for him.
      subtle: >-
        He was a shy boy, and it was the first time that he had spoken. In the silence, his ears
        began to turn red.
    - answer: To hide that she had not understood
      plain: She hardly speaks his language, and did not want anyone to notice.
      subtle: >-
        She had claimed to be fluent in his language. She had caught about one word in five, but
        could tell that he had finished.
    - answer: Something else amused her
      plain: Just then she saw the cat fall into the laundry basket.
      subtle: >-
        She had not been listening. All the while, behind him, the dog had been slowly pulling his
        scarf out of the room.

orange-hat:
  text: >-
    {Him} owns a bright orange hat, which he thinks is hideous. {asides} Yet today he wore it into
    town. {clue}
  question: Why did he most likely wear it?
  asides:
    - It has a ball of wool on top.
    - He has had it for two years.
  cases:
    - answer: To please someone
      plain: His aunt knitted it for him, and he was going to visit her.
      subtle: >-
        It took his aunt a month to make, and it leaves the drawer about as often as he has lunch
        with her.
    - answer: To be easy to spot
      plain: A stranger had to find him in a big crowd.
      subtle: He was meeting a guest at the busy station, and neither had ever seen the other.
    - answer: He had lost a bet
      plain: He and a friend had agreed that whoever's team was beaten must put it on.
      subtle: >-
        Last night he had been so sure about the football that he shook hands on it. His friend was
        now waiting with a camera.
    - answer: He needed the warmth
      plain: It was freezing, and he had no other.
      subtle: There was ice on the inside of the windows, and he had left his grey one on a train.

too-hard-for-you:
  text: >-
    {Her}, who is ten, reached for a thick book on her father's shelf. {asides} {clue} "That one is
    too hard for you," he said.
  question: Why did he say that?
  asides:
    - It had a blue cover.
    - It was next to the atlas.
  cases:
    - answer: To make her read it
      plain: He knows that she always does what she is told she cannot.
      subtle: >-
        He had put it there at her eye level. The same words had already got her to swim, and to
        eat spinach.
    - answer: To stop her finding something
      plain: He had hidden her birthday card between its pages.
      subtle: >-
        It was an easy story, but the circus tickets for her birthday were marking page fifty.
    - answer: To keep it for himself
      plain: He was halfway through it, and did not want to give it up.
      subtle: >-
        It was an easy story, but he had one chapter to go, and had been waiting all day to learn
        who did it.
    - answer: It was simply true
      plain: It was a university textbook that he could barely follow.
      subtle: It was about tax law, in a language that she had never learned.

more-tea:
  text: >-
    {Her}'s family was sitting round her table. {asides} {clue} "Who wants more tea?" said {Her}
    suddenly.
  question: Why did she speak just then?
  asides:
    - It was a Sunday afternoon.
    - There was a plate of biscuits.
  cases:
    - answer: To head off an argument
      plain: Her two brothers were starting to get angry about politics.
      subtle: One uncle had mentioned the election, and the other had slowly put down his fork.
    - answer: To keep a secret from slipping out
      plain: Her son was about to tell Grandma about her surprise party.
      subtle: Her small son had turned to Grandma and begun, "Guess what we are hiding in the..."
    - answer: To escape attention
      plain: Everyone was praising her, and she is very shy.
      subtle: >-
        Her mother had begun to read out the newspaper's report of her prize, and every face had
        turned to her. She studied her plate.
    - answer: To keep them from leaving
      plain: They were getting up to go, and she dreaded being alone.
      subtle: >-
        She lives alone, and it would be a month before they came again. Her son had just glanced
        at his watch.

no-greeting:
  text: >-
    {Him} walked straight past his old friend {Her} in the street, without a word. {asides} {clue}
  question: Why did he most likely not greet her?
  asides:
    - It was outside the post office.
    - She was carrying some shopping.
  cases:
    - answer: He did not recognise her
      plain: She had changed so much that he took her for a stranger.
      subtle: >-
        He gave her the polite glance that he gave everyone. When they last met, thirty years ago,
        she had long black hair and no glasses.
    - answer: He was angry with her
      plain: She had insulted him last week, and he had not forgiven her.
      subtle: >-
        He looked right at her, and lifted his chin. Last week he had found out who had been
        spreading his secrets.
    - answer: He was ashamed
      plain: He had broken his promise to repay her, and could not face her.
      subtle: >-
        He saw her, went red, and studied the ground. "By Friday, I swear," he had told her, a year
        ago.
    - answer: His mind was elsewhere
      plain: He had just had shocking news, and was noticing nothing around him.
      subtle: >-
        He had just come out of the doctor's. He walked past his own car too, and then his own
        front door.

kick-under-the-table:
  text: >-
    {Her} and her husband {Him} were at a restaurant with her parents. {asides} {clue} She kicked
    him gently under the table.
  question: What was she telling him?
  asides:
    - They had a table by the window.
    - It was a Thursday.
  cases:
    - answer: Stop talking
      plain: He had begun to tell a story that would embarrass her.
      subtle: >-
        Her parents believed that she had been too ill to visit last week. He had just begun, "When
        we were at the beach last week..."
    - answer: Offer to pay
      plain: The bill had come, and they had agreed that it was their treat.
      subtle: >-
        The waiter had put down a small folded paper. Her father was reaching for his jacket, as he
        had the last three times.
    - answer: Stay awake
      plain: His eyes were closing.
      subtle: >-
        He had worked all night, and as her father explained pensions, his chin was sinking towards
        his tie.
    - answer: Say thank you
      plain: Her mother had handed him a present, and he had said nothing.
      subtle: >-
        Her mother had spent weeks knitting him a scarf. He had put it on the floor and picked up
        the menu.

second-place:
  text: "{Her} came second in the town's baking contest. {asides} {clue}"
  question: How does she most likely feel?
  asides:
    - There were forty entries.
    - It was held in the school hall.
  cases:
    - answer: Thrilled
      plain: She had expected to come last.
      subtle: >-
        She had baked her first cake a month ago, and her one hope had been not to be laughed at.
    - answer: Disappointed in herself
      plain: She had expected to win, but made a silly mistake.
      subtle: >-
        She had won five years running. The winner's cake was better, and she knew just when she
        should have checked her oven.
    - answer: Guilty
      plain: She had secretly bought her cake from a shop.
      subtle: >-
        The girl in third place had practised for months. {Her} thought of the shop's box, hidden
        in her car, and could not look at her.
    - answer: Cheated
      plain: The judge gave first prize to his own daughter, whose cake was burnt.
      subtle: >-
        The winning cake had sunk in the middle. Its baker had the same surname as the judge, and
        went home in his car.
