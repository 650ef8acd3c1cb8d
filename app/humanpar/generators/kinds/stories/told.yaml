the-fruit-stall:
  text: '{Her} sells fruit at the market. {asides} {clue}'
  question: What is the lesson of this story?
  asides: [Her stall is near the gate., She gets up at five.]
  scene:
    - ground 0 0
    - woman 50 2 1.05 happy
    - box 27 0 28.4 38 grey
    - box 71.6 0 73 38 grey
    - polygon 23 37 28 45 72 45 77 37 light
    - line 35 37 38 45
    - line 50 37 50 45
    - line 65 37 62 45
    - three-apples 36.4 13
    - apple 34 16.6
    - apple 38.6 16.6
    - bananas 64 22
    - box 26 0 74 13 light
    - basket 84 0
    - tree 11 0 0.7
  cases:
    - answer: Honesty is rewarded.
      plain: >-
        A man paid her too much by mistake, and she ran after him to give it back. Now he buys all
        his hotel's fruit from her.
      subtle: >-
        She warned a man that her pears were not good that day, and lost the sale. Now he buys all
        his hotel's fruit from her.
    - answer: Greed can cost you everything.
      plain: >-
        She was doing well, but wanted more and more, so she tripled her prices. Now nobody buys
        from her.
      subtle: >-
        She was offered a fine price for all her plums, but held out for double. They rotted in
        their boxes.
    - answer: Do not judge by appearances.
      plain: >-
        She ignored a man because his coat was old and dirty. He turned out to be the richest buyer
        in town.
      subtle: >-
        She nearly threw out a box of lumpy, spotted pears. Then she tried one: the sweetest she
        had ever eaten.
    - answer: Small losses add up.
      plain: >-
        Each day one apple fell through a hole in her cart. "It is only one," she said. In a year
        that made ten full boxes.
      subtle: >-
        She never bothered to pick up a dropped coin. The boy who sweeps round her stall has just
        bought a bicycle.

the-diner:
  text: >-
    {Him} went out for a meal. {asides} He was not pleased, but he smiled and said to the waiter,
    {clue}
  question: What was he really complaining about?
  asides: [He sat by the window., He had been there once before.]
  scene:
    - ground 0 0
    - window 12 22
    - chair 27 0 1.15
    - man 28 0 1.15 sitting offering happy
    - table 52 0 1.1
    - covered-dish 52 15
    - wine-glass 63 15 0.7
    - bald-man 82 0 1.25 flipped
    - polygon 79.4 26.4 84.6 23.6 84.6 26.4 79.4 23.6 black
  cases:
    - answer: The slow service
      plain: '"I was a young man when I ordered this."'
      subtle: '"Do tell me, did the rice grow well after I ordered it?"'
    - answer: The small portions
      plain: '"That would have been a fine dinner for a mouse."'
      subtle: '"I liked the sample. May I have the meal now?"'
    - answer: The high prices
      plain: '"I shall have to sell my house to pay for this."'
      subtle: '"I see from the bill that I now own the table too."'
    - answer: The tough meat
      plain: '"Could you bring me a saw instead of this knife?"'
      subtle: '"Ask the cook if he would like his other boot back."'

the-diary:
  text: '{Her}, who is six, writes in her diary. "{asides} {clue} Grown-ups are strange."'
  question: What is really going on?
  asides: [We did painting at school., My tooth is loose.]
  scene:
    - ground 0 0
    - window 82 22 1.1
    - chair 30 0 1.05
    - table 52 0 1.1
    - polygon 42 15 58 15 60 18 51 17 43 18
    - line 51 15 51 17 thin
    - line 46 16.6 41 24 thick
    - girl 31 0 1.1 sitting offering happy
    - teddy 80 0
    - ball 12 0 0.8
  cases:
    - answer: A baby is on the way.
      plain: Mum's tummy is very round now, and Dad has put my old cot together again.
      subtle: >-
        Mum washed clothes that are much too small for me. She and Dad keep making lists of names.
    - answer: The family is moving house.
      plain: All our things are in boxes, and a big truck is coming on Friday.
      subtle: >-
        Strangers keep coming to look at my bedroom. One measured it and said her desk would fit.
    - answer: Her father has lost his job.
      plain: Dad does not go to the office any more, and he says we must spend less money.
      subtle: >-
        Dad is home all day now. Sometimes he puts on a tie, goes out for an hour and comes back
        sad.
    - answer: Her parents are planning a surprise.
      plain: It is nearly my birthday, and Mum and Dad hid something big when I walked in.
      subtle: >-
        I will be seven soon. Mum and Dad whisper and smile, and I am not allowed in the shed.

the-clever-plan:
  text: '{Him} had to visit his sister, and he had a clever plan. {asides} {clue}'
  question: What is the joke?
  asides: [She lives in the next village., He goes every month.]
  scene:
    - ground 0 0
    - house 20 0
    - cloud 66 41 0.8
    - man 54 0 1.05 walking happy
    - tree 84 0 0.9
  cases:
    - answer: Saving money was expensive.
      plain: >-
        He walked, so as not to pay for the bus. It ruined his shoes, and he had to buy new ones.
      subtle: Why pay the bus fare? He walked, and only had to stop for two lunches and new shoes.
    - answer: Hurrying made him late.
      plain: He took a short cut through the woods, got lost, and arrived three hours after lunch.
      subtle: The road takes an hour, so he cut through the woods. He came out of them at sunset.
    - answer: Being careful got him hurt.
      plain: He watched the ground so as not to trip, and banged his head on a branch.
      subtle: >-
        Halfway there he took out a leaflet on safe walking, and read it right up to the lamp
        post. Three stitches.
    - answer: Hiding drew attention to him.
      plain: >-
        Near her street he put on a wig, so that nobody would notice him. Everyone came out to
        stare.
      subtle: To get past her neighbours unseen, he crawled the last part. They all filmed it.
