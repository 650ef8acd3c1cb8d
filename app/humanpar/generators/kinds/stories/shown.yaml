the-talk:
  text: >-
    {Him} gave a stern talk on how we all should live. {asides} An hour later, some of his
    listeners saw him like this, and they could not stop laughing. {clue}
  question: What was his talk about?
  nudge: He was not taking his own advice.
  asides: [The hall had been nearly full., He had spoken without notes.]
  scene: [ground 0 0]
  endings:
    Eating less sugar:
      - tree 15 0
      - ice-cream 66 21 1.3
      - lollipop 42 22 1.3 -10
      - man 54 0 1.2 shrugging laughing
    Keeping the town clean:
      - bin 12 0 1.3
      - man 76 0 1.2 walking shrugging happy
      - curve 63 25 58 28 53 26 grey
      - can 50 21 1.3 40
      - litter 54 11 1.3
      - bottle 27 1.6 0.6 85
      - litter 43 0 1.3
      - core 50 0 1.2
      - can 57 2 1.3 90
    Never being late:
      - bus 76 0 1.1
      - speed 52 8
      - speed 13 14
      - man 25 0 1.15 8 running reaching shocked
      - drop 20 33
    Being ready for bad weather:
      - rain-cloud 28 41 0.9
      - rain-cloud 51 41 0.9
      - rain 18 26
      - rain 48 26
      - rain 52 15
      - oval 33 0 12 1.4 light
      - man 33 0 0.95 huddled sad
      - drop 26 12
      - drop 39 9
      - umbrella 82 19 1.05
      - woman 72 0 offering happy

the-present:
  text: >-
    {Him}'s aunt had not seen him for years. {asides} She sent him this present, with a note: "I
    know you so well!" He laughed, and gave it away. {clue}
  question: What did his aunt not know?
  nudge: Think who would have no use for it.
  asides: [She lived in another town., She always wrote in green ink.]
  scene: [ground 0 0, present 22 0 2.2]
  endings:
    He has lost all his hair.: [comb 66 8 1.9 -25]
    He never touches alcohol.: [bottle 58 0 2.2, wine-glass 76 0 2.2]
    He is no longer a small child.: [teddy 66 0 2.2]
    His eyesight is perfect.: [glasses 64 0.2 3]

the-cake:
  text: >-
    {Her} left a cake on the table, and came back to this. {asides} She shouted at her husband.
    Then she looked more carefully, and told him she was sorry. {clue}
  question: Who really had the cake?
  nudge: The thief had left something behind.
  asides: [It had taken her all morning to make., The radio was still playing.]
  scene:
    - ground 0 0
    - window 84 22 1.2
    - table 54 0 1.3
    - plate 54 17.8 1.2
    - crumbs 54 19.4 1.3
    - woman 14 0 1.2 hands-on-hips shocked
  endings:
    Their dog: [bone 84 0 1.4, paw-print 49 3 1.2 60, paw-print 57 7 1.2 70, paw-print 62 2 1.2 80]
    Their two-year-old: [stool 78 0 1.2, teddy 90 0, baby-bottle 66 17.8]
    Her old father: [walking-stick 78 0 1.25 -14, glasses 42 17.9 0.9]
    A bird:
      - feather 66 26 1.1 -35
      - feather 84 4 1.3 -10
      - bird-print 47 4 1.2 70
      - bird-print 54 8 1.2 80
      - bird-print 60 3 1.2 80

the-wish:
  text: >-
    {Him} was given one magic wish. {asides} There was a flash, and this was the result. "That is
    not quite what I meant," he said. {clue}
  question: What had he wished for?
  nudge: He got what he asked for, in a silly way.
  asides: [It happened just after lunch., He had never believed in magic.]
  scene: []
  endings:
    To have lots of followers:
      - ground 0 0
      - man 86 0 1.2 walking shrugging shocked
      - duck 69 0 1.15
      - duck 54 0 1.15
      - duck 39 0 1.15
      - duck 24 0 1.15
      - duck 9 0 1.15
    To live somewhere quieter:
      - blob 30 3 38 8 50 9.5 62 8 70 3 50 2 light
      - palm 58 8 1.25
      - man 44 8 0.85 shrugging sad
      - sun 12 38
      - wave 10 4
      - wave 22 9
      - wave 8 14
      - wave 24 0
      - wave 78 8
      - wave 90 3
      - wave 90 14
      - wave 72 -1
    To weigh less:
      - ground 0 0
      - house 16 0 0.8
      - curve 80 23 66 16 55 18 48 22
      - man 46 21 0.85 35 walking raised shocked
      - woman 86 0 0.75 reaching shocked flipped
      - cloud 86 40 0.8
      - oval 52 0 6 0.8 grey bare
    To be a bit taller:
      - ground 0 0
      - house 22 0 0.5
      - man 52 0 1.45 shrugging shocked
      - cloud 78 40 0.9
      - cloud 24 38 0.8
      - tree 72 0 0.4
      - bus 88 0 0.36

the-bright-side:
  text: >-
    This is {Her}'s new room. {asides} She did not want her parents to worry, so she found a
    cheerful way to tell them the truth. {clue}
  question: What did she write?
  nudge: She made its worst fault sound good.
  asides: [She moved in last week., Her parents live far away.]
  scene: []
  endings:
    '"I am never short of company."':
      - box 4 0 96 44
      - bed 26 0 1.1
      - woman 56 0 1.1 raised shocked
      - mouse 30 10.2 1.1
      - mouse 72 0 1.1 flipped
      - box 70 22 96 23.4 grey
      - mouse 82 23.5 1.1 flipped
      - mouse 89 0 0.9
    '"It even has running water."':
      - box 4 0 96 44
      - bed 26 0 1.1
      - woman 56 0 1.1 hands-on-hips sad
      - blob 70 43.6 73 41 79 40 85 41 88 43.6 79 43.8 grey thin
      - oval 80 0.6 13 1.4 light
      - bucket 79 0.6 1.3
      - drop 79 35 1.5
      - drop 78 27 1.5
      - drop 79 19 1.5
      - drop 85 31 1.3
      - drop 73 32 1.3
    '"Everything is within easy reach."':
      - polygon 25 34 50 45 75 34 dark
      - box 29 0 71 34
      - bed 50 0 1.22
      - woman 53 1 1 sitting shrugging sad
    '"I need never pay for a fridge."':
      - box 4 0 96 44
      - icicles 4 44
      - icicles 13 44 1.2
      - icicles 24 44 0.9
      - icicles 66 44 0.9
      - icicles 74 44 1.2
      - icicles 87 44
      - bed 26 0 1.1
      - woman 56 0 1.1 huddled sad
      - line 47.6 24 46.4 22 47.6 20 46.4 18 47.6 16 thin
      - line 64.4 24 65.6 22 64.4 20 65.6 18 64.4 16 thin
      - snowman 82 0.2 1.1
      - snowflake 20 24
      - snowflake 38 30
      - snowflake 70 28

moving-day:
  text: >-
    {Him} had some things to move into his new home. {asides} The picture shows how it went. That
    evening he said, "Well, I learned something today." {clue}
  question: What was the lesson?
  nudge: Look at what is going wrong.
  asides: [He had got up early., The house was near his work.]
  scene: [ground 0 0, house 80 0 1.1]
  endings:
    Do not carry too much at once.:
      - carton 32 15.5
      - carton 33 23.5 1 8
      - carton 36 32 1 20
      - carton 47 28 1 65
      - carton 50 10 1 130
      - man 21 0 1 walking carrying shocked
    Look where you are going.:
      - oval 40 0.4 12 2.6 black
      - carton 36 13 1.1 25
      - man 19 1 1 22 running carrying shocked
    Never leave your things unguarded.:
      - carton 10 14.4
      - thief 21 0 walking carrying flipped
      - carton 36 0 0.9
      - chair 49 0 0.9
      - man 50 0 0.9 sitting dozing
      - snore 54 28 0.7
    Check the weather before you start.:
      - rain-cloud 34 41
      - rain-cloud 54 41 0.9
      - rain 36 27
      - rain 54 27
      - oval 42 0 18 1.4 light
      - cart 42 0
      - carton 36.5 7
      - carton 47 7
      - man 12 0 walking carrying sad

the-apple-tree:
  text: >-
    {Her} bought a young apple tree and cared for it for years, dreaming of apple pies. {asides}
    At last the day came to pick the fruit. {clue}
  question: Which is the best title for this story?
  nudge: Look at what there is for her to pick.
  asides: [She watered it every evening., Her sister sent her a recipe.]
  scene: [ground 0 0, tree 64 0 1.25]
  endings:
    Too Much of a Good Thing:
      - three-apples 57 25
      - three-apples 71 26
      - three-apples 63 31
      - three-apples 64 37
      - woman 22 0 1.1 raised shocked
      - three-apples 10 0
      - three-apples 24 0
      - three-apples 38 0
      - three-apples 52 0
      - three-apples 66 0
      - three-apples 80 0
      - three-apples 15 4
      - three-apples 29 4
      - three-apples 43 4
      - three-apples 57 4
      - three-apples 75 4
      - three-apples 21 8
      - three-apples 35 8
      - three-apples 49 8
      - three-apples 24 12
      - three-apples 40 12
    Enough for One Very Small Pie:
      - woman 22 0 1.1 offering sad
      - apple 33 21.3 0.7
    Someone Else Got There First:
      - woman 22 0 1.1 hands-on-hips cross
      - core 56 25
      - core 71 24
      - core 42 0 1.2
      - core 52 0 1.2
      - core 74 0 1.2
      - bird 65 32 0.9 flipped
      - bird 85 0 1.2 flipped
      - apple 93 30 0.9
      - flying-bird 87 36 0.9
    The Label Was Wrong:
      - woman 22 0 1.1 shrugging shocked
      - bananas 55 31
      - bananas 74 31
      - bananas 64.5 41

the-wall:
  text: >-
    {Him} built a wall round his carrots. {asides} "Now nothing can touch them," he said, and he
    went to bed. The picture shows the next morning. {clue}
  question: What had he forgotten?
  nudge: Look at how the trouble gets past the wall.
  asides: [The job took him a week., His brother lent him the tools.]
  scene:
    - box 2 -2 98 8 light bare
    - line 2 8 98 8
    - carrot 58 3
    - carrot 68 3
    - carrot 78 3
    - wall 38 8
    - wall 92 8
  endings:
    Some thieves can fly.:
      - flying-bird 22 36 1.1
      - flying-bird 52 32 1.1 25
      - carrot 72 34 0.8 -80
      - flying-bird 77 37 flipped
    Some thieves can dig.:
      - tube 4.4 22 7 27 2 38 1 46 2.4 49 7 dark
      - blob 8 8 12 12.4 17 11.6 19 8 grey
      - rabbit 49 7.6 1.15
    Some thieves can climb.:
      - ladder 24 8 1 22
      - thief 25 15 0.95 12 walking carrying
    Bad weather can do harm too.:
      - rain-cloud 56 40
      - rain-cloud 76 40
      - lightning 66 36 1.4
      - rain 53 26
      - rain 78 26
      - polygon 42 8 88 8 88 12 42 12 grey thin
      - wave 50 9.4
      - wave 65 9.4
      - wave 80 9.4

the-picnic:
  text: >-
    {Him} rowed out to an island for a picnic. {asides} "Nothing can spoil today," he thought,
    and he shut his eyes for a moment. {clue}
  question: What do we know that he does not?
  nudge: Look at what is going on around him.
  asides: [He had worked hard all week., It was his favourite place.]
  scene:
    - blob 2 1 8 6 30 7.5 50 6 58 1 30 -1 light
    - chair 38 5 0.9
    - man 39 5 0.9 sitting dozing
    - snore 44 32 0.7
    - wave 66 -1
    - wave 80 1
    - wave 93 -1
    - wave 72 13
  endings:
    He will have to swim home.:
      - sun 10 39
      - basket 20 6
      - line 54 4 54 10 thick
      - curve 54 9 57 7 59 4 62 4
      - boat 89 20 0.7
      - curve 82 23 79 20 76 21
      - wave 85 17.6
      - wave 94 17.6
      - wave 88 9
    He will soon need an umbrella.:
      - basket 20 6
      - moored-boat 0 0
      - rain-cloud 70 39 1.1
      - rain-cloud 87 36 1.1
      - lightning 78 34
    He will have no lunch.:
      - sun 10 39
      - moored-boat 0 0
      - basket 76 23 0.9
      - flying-bird 76 34.6 1.4
      - speed 64 30
    He is in danger of being bitten.:
      - sun 10 39
      - moored-boat 0 0
      - basket 26 -0.6 0.8
      - snake 17 7 1.15

nothing-happened:
  text: >-
    {Him}'s mother came home early. {asides} "Nothing happened while you were out," he said
    quickly. "Please don't go in there." {clue}
  question: What had he been doing?
  nudge: Look into the room behind him.
  asides: [She had been to the dentist., It was nearly five o'clock.]
  scene:
    - ground 0 0
    - woman 11 0 1.15 hands-on-hips
    - man 33 0 0.85 shrugging happy flipped
    - box 44 0 46 45 grey
  endings:
    Playing sport indoors: [broken-window 76 19 1.25, ball 58 0 1.3, shards 78 0]
    Trying to cook: [cooker 72 0 1.2, burning-pan 72 18]
    Having friends round for a party:
      - balloon 56 16 1.1 -8
      - balloon 88 18 1.1 8
      - balloon 80 15 1.1
      - sofa 74 0 1.1
      - party-hat 70 9 1.2
      - bottle 53 0 0.7
      - can 93 0 1.2
    Smuggling in a pet: [carton 86 0 1.5, dog 64 0 1.1, bone 86 12.2 0.8]

the-bargain:
  text: >-
    {Her} bought a puppy from a man at the market. {asides} This is the dog a year later. "So much
    for that man's promise," she said. {clue}
  question: What had the man promised?
  nudge: The opposite has come true.
  asides: [She had paid in cash., He also sold hats.]
  scene: [ground 0 0]
  endings:
    '"It will stay small."': [woman 82 0 shrugging shocked flipped, dog 38 0 2.8]
    '"It will guard your home."':
      - window 14 20
      - dog 20 0 1.1
      - television 62 17.6 1.2
      - thief 51 0 1.15 walking carrying
      - door 86 0 1.3
    '"It is a male."':
      - woman 88 0 1.1 raised shocked flipped
      - dog 14 0 1.3
      - dog 36 0 0.55 flipped
      - dog 49 0 0.55 flipped
      - dog 62 0 0.55 flipped
      - dog 75 0 0.55 flipped
    '"It will never steal food."':
      - woman 11 0 1.1 raised cross
      - table 38 0
      - plate 38 13.7
      - crumbs 38 15
      - speed 61 6
      - dog 75 1.5 1.2 -6
      - sausages 88 16

the-last-laugh:
  text: >-
    {Her} went camping with friends. {asides} They laughed at one thing she had packed: "You will
    never need that!" Here they are two days later, wishing they had one too. {clue}
  question: What had she packed?
  nudge: Look at what is troubling them.
  asides: [They had all come by train., The trip was to last a week.]
  scene: []
  endings:
    A rubber boat:
      - tent 20 2 1.3
      - man 62 0 1.1 raised shocked
      - woman 84 0 1.1 raised sad flipped
      - box 2 -2 98 14 light bare
      - line 2 14 98 14 dark
      - wave 10 8
      - wave 26 3
      - wave 40 9
      - wave 56 3
      - wave 72 8
      - wave 90 4
      - duck 42 12 0.8
      - box 36 11 48 13.6 light bare
    A thick blanket:
      - ground 0 0
      - tent 20 0 1.2
      - snowman 45 0 0.8
      - man 62 0 1.1 huddled sad
      - woman 84 0 1.1 huddled sad flipped
      - snowflake 10 36 1.3
      - snowflake 24 42 1.3
      - snowflake 32 30 1.3
      - snowflake 46 39 1.3
      - snowflake 62 42 1.3
      - snowflake 73 33 1.3
      - snowflake 73 15 1.3
      - snowflake 91 41 1.3
    A lamp:
      - box 2 -2 98 46 black
      - moon 14 37 1.2
      - star 34 40
      - star 50 35
      - star 74 42
      - star 92 38
      - polygon 5 0 17 21 35 20 46 0 dark bare
      - polygon 12 0 17 14 22 0 black
      - staring-eyes 60 22
      - staring-eyes 82 19
    A can of insect spray:
      - ground 0 0
      - tent 20 0 1.2
      - man 58 0 1.1 running raised shocked
      - woman 85 0 1.1 running raised shocked
      - wasp 42 32 1.2
      - wasp 30 38 1.2
      - wasp 52 41 1.2 20
      - wasp 71 38 1.2 10
      - wasp 72 20 1.2
      - wasp 44 21 1.2 -10
      - wasp 17 32 1.2
