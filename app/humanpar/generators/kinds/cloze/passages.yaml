camera:
  text: >-
    {Her} had an old camera that {Him} had always admired. {asides} Last week she ____ it to him.
    {clue}
  asides:
    - It came in a brown leather case.
    - The two have been neighbours for years.
  cases:
    - answer: lent
      plain: He has promised to bring it back on Sunday.
      subtle: She is already wondering if a month was too long to agree to.
    - answer: sold
      plain: He paid her in cash.
      subtle: He thinks that he got a bargain, and she thinks that she did.
    - answer: gave
      plain: It is his to keep, and she would not take any money.
      subtle: He will treasure it all his life. He had no idea that she knew when his birthday was.
    - answer: described
      plain: It was stolen long ago, so words were all that she had.
      subtle: He closed his eyes as she talked, and could almost see it again.

match:
  text: On Saturday our team ____ the last match of the season. {asides} {clue}
  asides:
    - It was at a ground on the far side of town.
    - We have a new coach this year.
  cases:
    - answer: won
      plain: We scored three goals, and the other side scored one.
      subtle: We were a goal behind at half-time, but then scored two and let in no more.
    - answer: lost
      plain: We scored one goal, and the other side scored three.
      subtle: We were a goal ahead at half-time, but then let in two and scored no more.
    - answer: drew
      plain: Each side scored two goals.
      subtle: >-
        We were two goals behind at half-time, but then scored three and let in just one more.
    - answer: missed
      plain: Our bus broke down, and we never got there.
      subtle: The other side waited an hour and went home, while we sat beside our smoking bus.

eggs:
  text: >-
    {Him} bought six eggs, and dropped the box on his way home. {asides} He found that ____ of the
    eggs had broken. {clue}
  asides:
    - It had been a long day.
    - The shop is at the end of his street.
  cases:
    - answer: none
      plain: Every shell was still perfect.
      subtle: He boiled two in their shells that night, and the other four the next day.
    - answer: one
      plain: The other five were fine.
      subtle: He boiled two of the good eggs that night, and the last three the next day.
    - answer: half
      plain: Only three were still whole.
      subtle: He boiled two of the good eggs that night, and the last one the next day.
    - answer: all
      plain: There was not a whole egg left.
      subtle: He had wanted just a single boiled egg, but now he had to have toast instead.

commute:
  text: "{Her} has had the same job for nine years. {asides} She ____ walks to work. {clue}"
  asides:
    - She starts at eight.
    - Her desk is by a window.
  cases:
    - answer: always
      plain: She has not gone any other way, even once.
      subtle: Neither storms nor a sore knee have yet got her into a vehicle.
    - answer: usually
      plain: She goes on foot four days out of five.
      subtle: The bus driver only sees her when it snows, a few days each winter.
    - answer: rarely
      plain: She goes on foot just once or twice a year.
      subtle: It takes a bus strike to make her do it, and there have been only three.
    - answer: never
      plain: It is much too far, so she drives every single day.
      subtle: Her office is on an island with no bridge, and she lives on the mainland.

soup:
  text: "{Him} tried a spoonful of the soup and decided that it was too ____. {asides} {clue}"
  asides:
    - He had made it from his aunt's recipe.
    - It was meant for Sunday lunch.
  cases:
    - answer: salty
      plain: It tasted like sea water.
      subtle: >-
        He had seasoned it well, not knowing that his wife had already emptied half the little
        white shaker into it.
    - answer: thick
      plain: It would hardly pour.
      subtle: When he let go of the spoon, it stayed standing up in the pot.
    - answer: cold
      plain: He put it back on the stove to heat up.
      subtle: He should not have stayed on the phone for an hour after serving it.
    - answer: spicy
      plain: He had put in far too much chilli.
      subtle: His eyes ran. Those little red things had looked so harmless.

shoes:
  text: "{Her} took her new shoes back to the shop because they were too ____. {asides} {clue}"
  asides:
    - She had bought them for a wedding.
    - Luckily she had kept the receipt.
  cases:
    - answer: tight
      plain: They squeezed her toes.
      subtle: Even with her thinnest socks, it had been a fight to get them on.
    - answer: loose
      plain: They kept falling off her feet.
      subtle: She had managed to get through one day by wearing three pairs of socks.
    - answer: noisy
      plain: They squeaked at every step.
      subtle: When she crossed the library, every reader had looked up and frowned.
    - answer: slippery
      plain: They had no grip at all.
      subtle: She had only got across the wet tiles by holding on to the wall.

keep-still:
  text: '"Keep still, please," said the ____. {Him} did his best. {asides} {clue}'
  asides:
    - He had booked the visit a week before.
    - A radio was playing in the next room.
  cases:
    - answer: dentist
      plain: Soon the hole in his tooth had been filled.
      subtle: Afterwards he was told to chew on the other side until the evening.
    - answer: barber
      plain: Soon his hair was much shorter.
      subtle: Afterwards the floor had to be swept, and his ears felt cold all the way home.
    - answer: tailor
      plain: Soon he had been measured for his suit.
      subtle: One careless move and he would have had a pin in his ankle.
    - answer: photographer
      plain: The camera clicked twice.
      subtle: "It was no good: he had blinked, and they had to do it again."

weather:
  text: "{Her}'s journey took twice as long as usual because of the ____. {asides} {clue}"
  asides:
    - She was on her way to see her sister.
    - She had set off just after breakfast.
  cases:
    - answer: fog
      plain: She could hardly see through the thick grey air.
      subtle: >-
        The road was dry and the air was still, but each signpost appeared only as she reached it.
    - answer: wind
      plain: Strong gusts kept pushing her bicycle backwards.
      subtle: She had to pedal hard even downhill, though she flew home without pedalling at all.
    - answer: ice
      plain: The road had frozen overnight.
      subtle: The sky was clear, but yesterday's puddles sent her sliding at every bend.
    - answer: heat
      plain: The sun was burning, and she had to keep stopping to cool down.
      subtle: She went from one patch of shade to the next, and emptied three bottles.

time-of-day:
  text: It was ____ when {Him} reached the village. {asides} {clue}
  asides:
    - He had come a long way on foot.
    - His bag was cutting into his shoulder.
  cases:
    - answer: dawn
      plain: The sun was just coming up.
      subtle: >-
        He had walked by lamplight for hours, and could only now make out the colours of the
        fields.
    - answer: noon
      plain: The sun was at its highest.
      subtle: Under the cloudless sky, his shadow was as short as it would be all day.
    - answer: dusk
      plain: The sun was just going down.
      subtle: He could still just read his map, but in ten minutes he would need a lamp.
    - answer: midnight
      plain: The clock was striking twelve under the stars.
      subtle: It had been dark for five hours, and it would be dark for five more.

relative:
  text: At the wedding, {Him} introduced me to his ____. {asides} {clue}
  asides:
    - We were all waiting for the cake.
    - The band had just begun to play.
  cases:
    - answer: aunt
      plain: She is his mother's sister.
      subtle: She and his father grew up sharing the same two parents.
    - answer: niece
      plain: She is his brother's daughter.
      subtle: He remembers the night when his sister gave birth to her.
    - answer: cousin
      plain: She is his uncle's daughter.
      subtle: Her mother and his mother are twins.
    - answer: grandmother
      plain: She is his father's mother.
      subtle: She told me that her first baby, his father, had been the noisiest of her five.

parcel:
  text: "{Her} had ordered a lamp. {asides} It was due on Monday, but it came on ____. {clue}"
  asides:
    - It was for the hall.
    - It had been half price for two weeks.
  cases:
    - answer: Tuesday
      plain: That was one day late.
      subtle: >-
        She waited at home for one whole day for nothing, and the driver woke her the next morning.
    - answer: Wednesday
      plain: That was two days late.
      subtle: She complained on the day after it was due, and it arrived the next morning.
    - answer: Thursday
      plain: That was three days late.
      subtle: >-
        She waited at home for three whole days for nothing, and the driver woke her the next
        morning.
    - answer: Friday
      plain: That was four days late.
      subtle: Three more days, and it would have been exactly a week late.

voice:
  text: '{Him} was wondering where {Her} had got to. {asides} "Here I am," she ____. {clue}'
  asides:
    - He had been waiting for some time.
    - They had not met since the spring.
  cases:
    - answer: whispered
      plain: She did not want to wake the baby.
      subtle: It had taken her an hour to get the baby to close its eyes.
    - answer: shouted
      plain: She had to be loud to be heard across the field.
      subtle: There was a wide, roaring river between them, but he heard.
    - answer: panted
      plain: She was out of breath from running.
      subtle: The lift was broken, and she had just taken nine floors at a run.
    - answer: typed
      plain: Then she pressed Send.
      subtle: A moment later, on the far side of the hall, his pocket buzzed.

river-crossing:
  text: The others swam across the river, but {Him} did not ____ to. {asides} {clue}
  asides:
    - It was the third day of their walk.
    - There were tall reeds along the bank.
  cases:
    - answer: dare
      plain: He was much too frightened.
      subtle: He had won medals in the pool, but he could not stop thinking about crocodiles.
    - answer: need
      plain: He was already on the other side.
      subtle: He loves the water, but he had camped on the far bank, where they were all heading.
    - answer: know how
      plain: He had never learned to swim.
      subtle: He was fearless and keen, but he had grown up in a desert and never had a lesson.
    - answer: manage
      plain: He tried hard, but had to turn back halfway.
      subtle: >-
        A strong swimmer, he dived in with them, but the current put him back on the bank that he
        had left.

rain:
  text: "{Him} worked in the garden ____ it rained. {asides} {clue}"
  asides:
    - He has a long strip of ground behind his house.
    - He grows mostly beans.
  cases:
    - answer: until
      plain: The first drops sent him indoors for the day.
      subtle: He came in for good with just three or four drops on his shirt.
    - answer: although
      plain: He hates getting wet, but he carried on through the downpour.
      subtle: He had hoped for a dry day, but the job could not wait, and he came in soaked.
    - answer: because
      plain: The downpour was his whole reason for going out.
      subtle: >-
        Had it been dry he would have stayed in, but he needed a downpour in progress to see where
        the drains overflowed.
    - answer: after
      plain: He only went out once the storm was over.
      subtle: The sky was clear the whole time that he was out, but the beds were all fresh mud.

customers:
  text: >-
    {Her} runs a cafe near the station. {asides} Last year, the number of customers ____. {clue}
  asides:
    - It has a green door.
    - She took it over from her father.
  cases:
    - answer: doubled
      plain: It went from fifty a day to a hundred.
      subtle: At first they filled half of the seats. By the end they filled them all.
    - answer: halved
      plain: It went from a hundred a day to fifty.
      subtle: >-
        At first they filled all of the seats. By the end there was an empty seat for each full
        one.
    - answer: held steady
      plain: It was fifty a day in every single month.
      subtle: Whenever one regular moved away, exactly one new face took over the seat.
    - answer: rose and fell
      plain: It went from fifty a day to a hundred, and back again.
      subtle: Extra chairs were bought in the fourth month, and were gathering dust by the tenth.

toy-boat:
  text: The little boat was made of ____. {asides} {clue}
  asides:
    - "{Him} had been given it by his uncle."
    - It was about as long as his hand.
  cases:
    - answer: paper
      plain: It had been folded from a page of a magazine.
      subtle: After ten minutes in the pond it went soft, and slowly came unfolded.
    - answer: glass
      plain: You could see through it, and it shattered when it fell.
      subtle: After it fell off the shelf, nobody was allowed in the room with bare feet.
    - answer: rubber
      plain: It was soft and stretchy, and it bounced.
      subtle: The dog chewed it flat every day, and every day it sprang back into shape.
    - answer: iron
      plain: It was heavy, and it had begun to rust.
      subtle: When it sank in the pond, they got it back with a magnet on a string.

lake:
  text: "{Her} walked ____ the lake. {asides} {clue}"
  asides:
    - She was staying nearby for a week.
    - She had left her phone behind.
  cases:
    - answer: across
      plain: The water was frozen solid, so she went straight over the middle.
      subtle: At the halfway point she heard a crack beneath her, and hurried on to the far shore.
    - answer: around
      plain: She followed the shore until she was back where she began.
      subtle: She kept the water on her left for two hours, and there was her car again.
    - answer: into
      plain: Soon the water was up to her waist.
      subtle: She gasped when the cold reached her knees, and again when it reached her waist.
    - answer: away from
      plain: Soon the water was far behind her.
      subtle: Each time she looked over her shoulder, the patch of blue was smaller.

vase:
  text: >-
    {Him} knocked over his mother's vase and broke it. {asides} Before she came home, he ____ it.
    {clue}
  asides:
    - It had stood in the hall for years.
    - It was blue and white.
  cases:
    - answer: mended
      plain: He glued every piece back in place.
      subtle: It holds water again, and the lines hardly show if you turn it to the wall.
    - answer: replaced
      plain: He bought another one just like it.
      subtle: She has not noticed, though she did wonder where the old chip in the rim had gone.
    - answer: buried
      plain: He dug a hole in the garden for the pieces.
      subtle: She still wonders where it went, and why the spade was muddy.
    - answer: forgot about
      plain: It went right out of his mind.
      subtle: >-
        When she cried out at the pieces on the floor, he honestly wondered for a moment what was
        wrong.

novel:
  text: "{Her} has ____ the novel that I gave her. {asides} {clue}"
  asides:
    - It is a murder story, set on a ship.
    - I found it at a market.
  cases:
    - answer: not opened
      plain: It is still in its plastic wrapper.
      subtle: She says that she loves it, but I can see the shop's seal still round it.
    - answer: just begun
      plain: She is on page three.
      subtle: >-
        She asked me if the man on the second page, whom she met last night, will turn out to
        matter.
    - answer: nearly finished
      plain: She has only five pages left.
      subtle: She has begged me not to name the killer, as ten more minutes will tell her.
    - answer: reread
      plain: She has now been through it twice.
      subtle: She says that it is even better when you know all along who did it.

transport:
  text: "{Him} was going home. {asides} He made the last part of the journey by ____. {clue}"
  asides:
    - He had been away for three months.
    - He had only one small bag.
  cases:
    - answer: ferry
      plain: He stood on deck and watched the waves.
      subtle: He spent it gripping the rail, wet with spray, and wishing that he had not had lunch.
    - answer: train
      plain: It stopped at every station on the line.
      subtle: He walked through six carriages before he found a seat.
    - answer: plane
      plain: It landed ten minutes early.
      subtle: >-
        He had his coffee in bright sunshine, looking down on the clouds that were raining on his
        town.
    - answer: taxi
      plain: The driver took him to his door, and he paid the fare.
      subtle: He sat in the back saying "left here", with one eye on the rising numbers.

left-behind:
  text: Halfway through the day, {Her} realised that she had left her ____ at home. {asides} {clue}
  asides:
    - She had got up late that morning.
    - It was the second time that month.
  cases:
    - answer: glasses
      plain: She could not see the small print.
      subtle: At lunch she held the menu at arm's length, then gave up and asked what was good.
    - answer: wallet
      plain: She had no way to pay for anything.
      subtle: At lunch she read the menu, blushed, and asked a friend for a favour until tomorrow.
    - answer: umbrella
      plain: She got soaked in the rain.
      subtle: She crossed the square at a run, holding a newspaper over her head.
    - answer: keys
      plain: She would not be able to unlock her door.
      subtle: >-
        She rang her husband to ask what time he would be back, as there was no point in getting
        there before him.

old-photo:
  text: When this photo was taken, my father was a ____. {asides} {clue}
  asides:
    - I found it at the back of a drawer.
    - One corner has been torn off.
  cases:
    - answer: baby
      plain: He was just three months old.
      subtle: Someone has a hand behind his head, as he could not yet hold it up.
    - answer: schoolboy
      plain: He was eight, and on his way to class.
      subtle: >-
        He is grinning to show the hole where a front tooth has come out, with his spelling prize
        in his hand.
    - answer: bridegroom
      plain: It was his wedding day.
      subtle: He keeps the ring well in view. He had been wearing it for ten minutes.
    - answer: grandfather
      plain: He is holding my own little daughter.
      subtle: The child on his knee has my eyes, and my wife's chin.

injury:
  text: "{Him} has hurt his ____. {asides} {clue}"
  asides:
    - It happened on Sunday.
    - The doctor says that it will be better in a week.
  cases:
    - answer: ankle
      plain: He is limping badly.
      subtle: He can do his desk job as usual, but he goes about in one shoe and one slipper.
    - answer: thumb
      plain: He hit it with a hammer while holding a nail.
      subtle: He gets about as usual, but buttons and jar lids defeat him.
    - answer: neck
      plain: He cannot turn his head.
      subtle: To look at someone beside him, he has to shuffle his whole body round.
    - answer: tongue
      plain: He bit it while he was chewing.
      subtle: He moves as well as ever, but he avoids lemons and is hard to understand.

new-room:
  text: "{Her} says that her new room is ____ than her old one. {asides} {clue}"
  asides:
    - She moved in last month.
    - Her brother helped with the boxes.
  cases:
    - answer: quieter
      plain: She can no longer hear any traffic.
      subtle: She has thrown away her earplugs, and has discovered that her clock ticks.
    - answer: brighter
      plain: The sun shines in all day.
      subtle: She no longer needs a lamp to read at midday.
    - answer: cheaper
      plain: She pays much less rent.
      subtle: On the same wages, she now has something left at the end of the month.
    - answer: bigger
      plain: There is far more floor space.
      subtle: >-
        She has the same furniture, but no longer has to climb over the bed to reach the desk.
