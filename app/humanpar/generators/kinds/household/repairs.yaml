leaning-bookcase:
  text: >-
    {Her}'s bookcase has no back, and leans sideways at a touch, though its screws are tight.
    {asides} She has nails and one long, thin strip of wood.
  question: How should she fix the strip on to stop the leaning, and why does that work?
  asides: ["It was a gift from {Him}.", She painted it last spring., Its shelves are made of pine.]
  hints: [Think about what happens to its corners as it leans., Some shapes cannot be pushed askew.]
  criteria:
    Fixes the strip on a slant across the back, nailed at both ends: 60
    Says that it makes a rigid triangle, or that leaning would have to stretch or squash it: 40
  samples:
    Nail it from corner to corner across the back. That makes triangles, which keep their shape.:
      [60, 40]
    Nail it diagonally on the back.: [60, 0]
    Nail it along the top shelf to make it heavier.: [0, 0]
sagging-shelf:
  text: >-
    {Him}'s shelf is a board lying on two brackets, and it bends under his books. {asides} He must
    keep all the books on it, and has a screwdriver but no new parts.
  question: What can he change so that it bends much less, and why does that work?
  asides: [Most of the books are about birds., The wall is painted white., He dusts the shelf every week.]
  hints: [Look at where the board is held up., A short board is harder to bend than a long one.]
  criteria:
    Moves the brackets in from the ends, or moves the books out to sit over the brackets: 60
    Says that the unsupported stretch is shorter, or that the weight is nearer to a support: 40
  samples:
    Move both brackets inward. Less of the board then hangs between them with nothing under it.:
      [60, 40]
    Put the books at the two ends.: [60, 0]
    Tighten the screws so that it is stronger.: [0, 0]
loose-screw:
  text: >-
    A screw in {Her}'s cupboard hinge turns and turns, and never gets tight. {asides} She has no
    other screws and cannot move the hinge, but has the usual things found in a kitchen.
  question: How can she make the screw hold, and why does that work?
  asides: [The cupboard holds her cups., Its door has a round knob., She has lived there for years.]
  hints: [Look at the size of the hole., A screw needs something to bite into.]
  criteria:
    Packs the hole with something such as matches, toothpicks or foil, then puts the screw back: 60
    Says that the hole has worn too wide, or that the packing gives the thread something to grip: 40
  samples:
    Push toothpicks into the hole and screw it back in. They fill it, so the thread can grip.:
      [60, 40]
    Put a match in the hole first.: [60, 0]
    Put cooking oil on it and turn it harder.: [0, 0]
rocking-table:
  text: >-
    {Him}'s table rocks on a flat floor and spills his tea. {asides} He has no tools, and only an
    empty cardboard box to hand.
  question: Exactly how can he stop the rocking, and why does that work?
  asides: [The table stands by a window., "He bought the table from {Her}.", It seats four people.]
  hints: [Look at where the legs meet the floor., Cardboard can be torn and folded.]
  criteria:
    Puts a piece of the cardboard, folded to fit, under the short leg only: 60
    Says that it fills the gap, so that all four legs are supported at once: 40
  samples:
    Fold a bit of card and wedge it under the short leg. Then all four legs rest on something.:
      [60, 40]
    Put some cardboard under the short leg.: [60, 0]
    Lay the box flat on top of the table.: [0, 0]
