"""Letter series and letter analogies."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random
from string import ascii_uppercase as alphabet

from humanpar.generators import drafts
from humanpar.generators.drawing import Display, Text
from humanpar.generators.question import Draft, Rule


def _series(places: Sequence[int]) -> Draft:
    *shown, answer = (alphabet[place] for place in places)
    return drafts.text(
        Text("Which letter comes next?"),
        Display("   ".join([*shown, "?"])),
        Text("The alphabet, to help you:", size=60),
        Display(" ".join(alphabet), size=76),
        answer=answer,
        reject=[letter for letter in alphabet if letter != answer],
    )


def even_steps(rng: Random) -> Draft:
    start, step = rng.randrange(5), rng.randint(2, 4)
    return _series([start + step * i for i in range(6)])


def growing_steps(rng: Random) -> Draft:
    return _series(list(accumulate(range(1, 6), initial=rng.randrange(11))))


def two_series(rng: Random) -> Draft:
    rising, falling = rng.randrange(1, 5), rng.randrange(20, 26)
    return _series([place for i in range(4) for place in (rising + i, falling - i)])


def reversal(rng: Random) -> Draft:
    letters = "".join(rng.sample("BCDFGHKLMNPRSTVW", 12))
    first, second, asked = letters[:4], letters[4:8], letters[8:]
    return drafts.text(
        Text("The same rule changes each group of letters. Which letters are missing?"),
        Display(f"{first}  becomes  {first[::-1]}", size=110),
        Display(f"{second}  becomes  {second[::-1]}", size=110),
        Display(f"{asked}  becomes  ? ? ? ?", size=110),
        answer=asked[::-1],
        reject=[asked, asked[2:] + asked[:2], asked[3] + asked[1:3] + asked[0]],
    )


RULES: dict[str, Rule] = {
    "letters-even-steps": even_steps,
    "letters-growing-steps": growing_steps,
    "letters-two-series": two_series,
    "letters-reversal": reversal,
}
