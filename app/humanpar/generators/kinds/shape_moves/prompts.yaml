rotation: Which is the top shape turned round, but not flipped over? Give its letter.
reflection: The dashed line is a mirror. Which picture shows the shape's reflection? Give its letter.
card: >-
  The second card is the first one turned round, not flipped over. Which letter is where the dot
  should be?
torn: >-
  A square card was cut in two. Which is the missing piece? It may be turned, but not flipped over.
  Give its letter.
join-slid: Which shape can you make by sliding these two pieces together, without turning them? Give its letter.
join-turned: >-
  Which shape can you make from these two pieces? You may turn them, but not flip them over. Give
  its letter.
overlay: These two drawings are on clear plastic. {how} What do you see? Give its letter.
overlay-slid: One is slid exactly on top of the other.
overlay-closed: The right one is flipped onto the left one, like closing a book.
drop: >-
  The white piece falls straight down, without turning, until it lands on the grey blocks. In which
  row does its dot stop?
punch: >-
  A square of paper is folded as shown, and punched through at the black spots. How does it look
  when opened out? Give its letter.
opposite: This card is folded into a cube. Which shape is on the face opposite the {shape}? Give its letter.
net: >-
  The five grey squares need one more to fold into a closed cube. Where can the sixth square go?
cubes: >-
  How many cubes are in this stack? Count the hidden ones that hold others up. Answer with a number.
side: >-
  You stand at the {side} of the board and look along the arrow. How do the towers look from there?
  Give the letter.
plan: Which shows this table from straight above?{turned} Give its letter.
plan-turned: " The picture may be turned round."
die: >-
  The die tips over onto the next square along each arrow. Its opposite faces add up to 7. How many
  spots end up on top? Answer with a number.
map: On this street map you are at the dot, facing the way the arrow points. {route} Where are you now?
viewpoint: >-
  This is a floor seen from above. {name} stands on the dot, facing the {faced}.{turn} Which shape is
  directly to her {side}? Give its letter.
viewpoint-turn: " Then she makes a quarter turn to her {side}."
turns: >-
  You walk along this path from the dot to the arrow's tip. How many times do you turn to your
  {side}? Answer with a number.
bounce: >-
  A ball rolls the way of the arrow, along the diagonals of the squares, and bounces off the walls.
  Which hole does it reach first?
