# Mechanisms and training: how likely is this system to do well on a kind of question that its
# makers have never seen? Judge what it is and how it was made, not its baseline scores.
# Give part of a criterion's points for part of the evidence, and none for what was not shown.
kind: graded
criteria:
  - description: >-
      One general mechanism. It meets new kinds of question with the machinery that it uses for
      familiar ones. Give 0 to a look-up table, or to special cases behind a dispatcher.
    points: 30
  - description: >-
      Broad training. It learned from the range of things that an ordinary adult knows about:
      language, pictures, objects, people and stories.
    points: 20
  - description: >-
      Open perception. It reads print, handwriting, sketches and diagrams wherever they lie on a
      page, with no fixed layout.
    points: 15
  - description: >-
      Learning from the page. It can take up a rule that it has just been shown, and work through
      several steps with it.
    points: 20
  - description: >-
      Not built for the test. Its makers can show that the baseline, and questions like it, did
      not steer its design, training or tuning.
    points: 15
