absent: Some shapes were drawn over one another. Which of these is NOT among them? Give its letter.
broken: Parts of a large outline were rubbed out. Which shape was it? It may be turned. Give its letter.
fence: Which shape is behind the fence? It may be turned. Give its letter.
vanished: One shape in the top box is missing from the bottom box. Which one? Give its letter.
regions: Which letter is {where}?
overlapping: How many {shape}s are in this picture? Answer with a number.
nested: How many {inner}s are inside a {outer}? Answer with a number.
corners: How many straight sides does this shape have? Answer with a number.
gaps: How many of these shapes have a gap in their outline? Answer with a number.
crossings: How many times does the thin line cross the thick line? Answer with a number.
tangle: Follow the string that starts at the star. At which letter does it end?
loop: This line is one closed loop, like a fence round a field. Which letter is inside it?
pile: These strips of paper lie in a pile. Which one is at the very {end}?
behind: A straight line starts at the dot and passes behind the grey card. Which line is its other end?
clock: What time does this clock show? Give the letter.
turned-clock: This clock has been turned. What time does it show? Give the letter.
scale: What number does the arrow point to on this scale? Answer with a number.
longest: Which line would be the longest if they were all pulled straight?
nearest: Which black dot is nearest to the middle of the star?
embedded: >-
  Which shape is hidden in the lines of the top drawing, the same size and the same way up? Give
  its letter.
twin: Which house is the same as the top one in every detail? Give its letter.
