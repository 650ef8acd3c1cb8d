five-minutes:
  text: >-
    "Wait here, I will only be five minutes," said {Her}. {asides} {Him}, who had shaved that
    morning, sat down. The picture shows her coming back.
  question: Explain the joke in a sentence or two.
  asides: [They had come into town by bus., She wanted some stamps.]
  hints: [Look at his chin., How long does that take to grow?]
  scene:
    - ground 0 0
    - bench 34 0 1.15
    - cobweb 15.6 21.4 1.1
    - man 30 0 1.15 sitting sad
    - beard 30 0 1.15
    - woman 76 0 1.15 walking reaching happy flipped
  criteria:
    Says or clearly implies that she took far longer than she promised, or that he waited ages.: 60
    Links the long wait to the picture, by mentioning the beard, the cobweb or his looking old.: 40
  samples:
    She took so long that he grew a huge beard.: [60, 40]
    Her five minutes lasted for ever.: [60, 0]
    He is sitting on a bench in disguise.: [0, 0]

the-new-house:
  text: >-
    {Him} built their house himself, and never once looked at the plans. {asides} "Wonderful," said
    {Her}. "I have always wanted to learn to fly."
  question: What does she really think of the house, and why?
  asides: [It took him two years., The paint was still wet.]
  hints: [Look at the door., How would she get in?]
  scene:
    - ground 0 0
    - box 54 0 90 35 light
    - polygon 50 35 72 46 94 35 dark
    - door 64 18 0.52
    - window 80 22 0.6
    - window 64 5 0.6
    - window 80 5 0.6
    - woman 14 0 0.8 hands-on-hips cross
    - man 36 0 0.8 raised laughing flipped
  criteria:
    ? >-
      Says or clearly implies that she is not pleased, is being sarcastic, or thinks it badly
      built.
    : 50
    Says that the door is too high up, or has no stairs, so that it cannot be reached.: 50
  samples:
    She thinks it is useless, because the door is upstairs with no way up.: [50, 50]
    She is being sarcastic and hates it.: [50, 0]
    She loves it because it is near the airport.: [0, 0]

the-neighbours:
  text: >-
    {Him} and {Her} both loved their flowers. {asides} After a quarrel, he built a wall to block
    her sun. She made it higher to block his. So it went on.
  question: How did it end for them, and what is the lesson?
  asides: [They had been neighbours for years., He was a retired driver.]
  hints: [Look at both gardens., Did either of them win?]
  scene:
    - ground 0 0
    - wall 50 0 1.12
    - wall 50 22.4 1.12
    - man 10 0 1.05 hands-on-hips sad
    - woman 90 0 1.05 hands-on-hips sad flipped
    - wilted-flower 23 0 1.3
    - wilted-flower 35 0 1.3
    - wilted-flower 65 0 1.3 flipped
    - wilted-flower 77 0 1.3 flipped
  criteria:
    Says that both lost, such as that the flowers on both sides died or both ended up unhappy.: 50
    ? >-
      Gives a general lesson against spite, revenge or keeping up a quarrel, or for making peace.
      Advice only about gardening or walls earns nothing.
    : 50
  samples:
    Both lots of flowers died. Trying to hurt someone else hurts you too.: [50, 50]
    All their flowers died. Plants need sun.: [50, 0]
    She won, because her wall was higher.: [0, 0]

the-rare-bird:
  text: >-
    {Him} went to the forest to see a rare bird. {asides} He sat all day and studied his book about
    it. "What a pity," he said that night. "It never came."
  question: What really happened, and why did he not know?
  asides: [He had taken a day off work., The trip took an hour.]
  hints: [Look beside him., Where are his eyes?]
  scene:
    - ground 0 0
    - tree 84 0 1.1
    - bench 40 0 1.2
    - man 44 0 1.2 sitting carrying
    - book 54 20 1.3
    - bird 27 22.2 1.4
  criteria:
    Says that the bird did come, or was right beside or behind him.: 50
    Says that he missed it because he was busy with the book, or never looked up from it.: 50
  samples:
    It was right behind him, but he had his nose in the book.: [50, 50]
    The bird came after all.: [50, 0]
    The bird had gone south, and nobody told him.: [0, 0]

one-umbrella:
  text: >-
    {Her}'s grandfather walked her home from school. {asides} "Is there room for you too?" she
    asked. "Plenty," he said. "I am as dry as can be."
  question: Was that true, and why did he say it?
  asides: [It was a Tuesday., She had a spelling test next day.]
  hints: [Look at where the rain falls., What might she do if she knew?]
  scene:
    - ground 0 0
    - rain-cloud 20 41 0.9
    - rain-cloud 42 41.4 0.8
    - rain-cloud 84 41 0.9
    - rain 20 26
    - rain 22 14
    - rain 86 26
    - rain 84 14
    - oval 40 0 11 1.3 light
    - umbrella 56 16 0.85 22
    - bald-man 42 0 1 walking offering happy
    - line 52 18 56 16.6 thick
    - girl 62 0 0.68 walking happy
    - drop 36.4 29
    - drop 34 19
    - drop 35 8
    - drop 47 12
  criteria:
    Says or clearly implies that it was not true, or that he was getting wet.: 40
    ? >-
      Gives a caring reason: he wanted her to stay dry, to keep the umbrella, or not to worry or
      feel guilty.
    : 60
  samples:
    No. He was soaked, but he wanted her to keep the umbrella and not feel bad.: [40, 60]
    No, he is out in the rain. He had not noticed.: [40, 0]
    Yes, because the umbrella was big.: [0, 0]
