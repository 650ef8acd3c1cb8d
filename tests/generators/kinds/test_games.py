"""Each solver reads the rules from the page's words and the board from its strokes, and plays.

It returns every answer that the rules allow, which must be the key alone.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product

import pytest

from humanpar.generators.drawing.blocks import LABELS, Display, Drawing, Options
from humanpar.generators.drawing.shapes import INK, Label, Stroke
from humanpar.protocol.rubrics import TextRubric
from tests.support.drafts import blocks_of, drafts_of, templates_of, words

FAMILIES = templates_of("games")
BY_CORNERS = {3: "triangle", 4: "diamond", 10: "star", 60: "circle"}
WAYS = {"right": 1, "left": -1, "down": 1j, "up": -1j}
PLACES = ["first", "second", "third", "fourth", "fifth", "sixth"]


@dataclass
class Cell:
    text: str = ""
    shape: str = ""
    black: bool = False
    grey: bool = False
    marks: int = 0
    framed: bool = False


def middle(shape):
    points = [(shape.x, shape.y)] if isinstance(shape, Label) else shape.points
    return sum(complex(*point) for point in points) / len(points)


def is_frame(shape):
    return isinstance(shape, Stroke) and len({round(x, 6) for x, _ in shape.points}) == 2


def cells_of(drawing):
    """By column + row * 1j, counted from the first frame."""
    frames = [shape for shape in drawing.picture.shapes if is_frame(shape)]
    origin, side = middle(frames[0]), frames[0].points[1][0] - frames[0].points[0][0]
    pitch = min((abs(middle(each) - origin) for each in frames[1:]), default=side)
    cells = {}
    for shape in drawing.picture.shapes:
        at = (middle(shape) - origin) / pitch
        cell = cells.setdefault(complex(round(at.real), round(at.imag)), Cell())
        if isinstance(shape, Label):
            cell.text = shape.text
        elif is_frame(shape):
            cell.framed, cell.grey = True, shape.fill is not None
        else:
            cell.shape, cell.black = BY_CORNERS[len(shape.points)], shape.fill == INK
            cell.marks += 1
    return cells


def row(cells, number=0):
    return [cells[at] for at in sorted(cells, key=lambda at: at.real) if at.imag == number]


class Page:
    def __init__(self, draft):
        self.draft, self.words = draft, words(draft)

    def board(self, which=0):
        return cells_of(blocks_of(self.draft, Drawing)[which])

    def all(self, pattern):
        return re.findall(pattern, self.words)

    def word(self, pattern):
        (found,) = self.all(pattern) or [None]
        return found

    def number(self, pattern, otherwise=None):
        return int(found) if (found := self.word(pattern)) else otherwise

    @property
    def display(self):
        return blocks_of(self.draft, Display)[0].text

    @property
    def calls(self):
        return self.all(r"\b[A-Z]{3}\b(?!:)")

    @property
    def glossary(self):
        return dict(self.all(r"(\w+): ([a-z ]+)\."))

    def hand(self):
        cells = self.board(-1)
        return {each.text: card for each, card in zip(row(cells, 1), row(cells), strict=True)}


def new_sign(page):
    meanings = dict(page.all(r"sign (.) means: (.+)\."))

    def apply(a, sign, b):
        a, b, value = int(a), int(b), None
        named = {"first": a, "second": b, "smaller": min(a, b), "larger": max(a, b)}
        for clause in meanings[sign].split(", then "):
            given = [named.get(w) or int(w) for w in clause.split() if w in named or w.isdigit()]
            x, y = (a, b) if "two" in clause else given if value is None else (value, *given)
            if "from" in clause:
                x, y = y, x
            value = {"multiply": x * y, "add": x + y, "take": x - y}[clause.split()[0]]
        return value

    for *example, result in page.all(r"So (\d) (.) (\d) = (\d+)"):
        assert apply(*example) == int(result)
    text = f"({page.display})"
    while not text.isdigit():
        inner = re.search(r"\((\d+) (.) (\d+)\)", text)
        text = text.replace(inner[0], str(apply(*inner.groups())))
    return [int(text)]


def numerals(page):
    key, shown = page.board(), page.board(1)
    worth = {cell.shape: int(key[at + 1j].text) for at, cell in key.items() if cell.shape}
    side, spoiler = page.word(r"the (left|right) of a (\w+)") or ("left", None)
    total = 0
    for at, cell in shown.items():
        value = worth[cell.shape]
        if cell.black:
            value *= {"twice": 2, "3 times": 3}[page.word(r"worth (.+) as much")]
        total += -value if shown.get(at - WAYS[side], Cell()).shape == spoiler else value
    return [total]


def number_chain(page):
    value = page.number(r"starts as (\d+)")
    for _ in range(page.number(r"after (\d+) turns")):
        if value > page.number(r"more than (\d+)", 1000):
            value -= page.number(r"take away (\d+)")
        elif "even, halve" in page.words and value % 2 == 0:
            value /= 2
        else:
            value = value * page.number(r"multiply by (\d)", 1) + page.number(r"add (\d)")
    return [value]


def word_score(page):
    letters, total = dict(enumerate(page.display.split())), 0
    look = {"before": 1, "after": -1}.get(page.word(r"just (\w+) a vowel"))
    for at, letter in letters.items():
        kind = r"U\)" if letter in "AEIOU" else "other letter"
        score = page.number(rf"Each {letter} scores (\d)") or page.number(rf"{kind} scores (\d)")
        total += 2 * score if look and letters.get(at + look, "-") in "AEIOU" else score
    return [total]


def dice(page):
    points, rolls = page.number(r"start with (\d+)"), (cell.marks for cell in row(page.board()))
    for roll in rolls:
        if roll == page.number(r"a (\d) just doubles"):
            points *= 2
        else:
            points += roll if f"Add each {'odd' if roll % 2 else 'even'}" in page.words else -roll
        if roll == page.number(r"straight after a (\d)"):
            assert next(rolls) != roll
    return [points]


def duel(page):
    rows = sorted(
        (row(page.board(), number) for number in (0, 1)),
        key=lambda cells: cells[0].text != page.word(r"is (\w+)'s"),
    )
    score, tied = 0, False
    for mine, theirs in list(zip(*rows, strict=True))[1:]:
        if mine.shape == theirs.shape:
            score += page.number(r"shape\) scores (\d)")
        elif f"A {mine.shape} beats a {theirs.shape}" in page.words:
            score += page.number(r"win scores (\d)") * (2 if tied and "double" in page.words else 1)
        else:
            assert f"A {theirs.shape} beats a {mine.shape}" in page.words
            score -= page.number(r"takes away (\d)", 0)
        tied = mine.shape == theirs.shape
    return [score]


def neighbours(page):
    counters, total = {at: cell.black for at, cell in page.board().items() if cell.shape}, 0
    for verb, points, where in page.all(r"(scores|loses) (\d) points? for each white (.+?)\."):
        for a, b in product(counters, repeat=2):
            related = {
                "its row": a.imag == b.imag,
                "its column": a.real == b.real,
                "next to it": abs(a - b) == 1,
                "from it diagonally": 1 < abs(a - b) < 2,
            }
            if counters[a] > counters[b] and any(related[k] for k in related if k in where):
                total += int(points) if verb == "scores" else -int(points)
    return [total]


def shuffle(page):
    cards = [int(cell.text) for cell in row(page.board())]
    for meaning in map(page.glossary.get, page.calls):
        if meaning.startswith("reverse"):
            cards.reverse()
        elif meaning.startswith("move"):
            card = cards.pop(0 if "leftmost" in meaning else -1)
            cards.insert(0 if "left end" in meaning else len(cards), card)
        else:
            a, b = {"end": (0, -1), "leftmost": (0, 1), "rightmost": (-2, -1)}[meaning.split()[3]]
            cards[a], cards[b] = cards[b], cards[a]
    return [cards[PLACES.index(page.word(r"(\w+) from the left"))]]


def trick(page):
    worth = {
        letter: int(card.text) + (page.number(r"adds (\d)") if card.black else 0)
        for letter, card in page.hand().items()
        if card.shape == page.word(r"with a (\w+) can win")
    }
    values = sorted(worth.values())
    best = {"lowest": values[0], "highest": values[-1], "middle": values[len(values) // 2]}
    return [letter for letter in worth if worth[letter] == best[page.word(r"the (\w+) value")]]


def legal_card(page):
    def is_legal(card, last):
        facts = {
            "same shape" if card.shape == last.shape else "different shape",
            "same colour" if card.black == last.black else "different colour",
            "higher number" if card.text > last.text else "lower number",
        }
        assert card.text != last.text
        met = [each in facts for each in page.all(r"(?:same|different|higher|lower) \w+")]
        if "Otherwise" in page.words:
            return met[1] if met[0] else met[2]
        return sum(met) == (2 if "exactly two" in page.words else len(met))

    return [letter for letter, card in page.hand().items() if is_legal(card, page.board()[0])]


def track(page):
    shapes = {int(cell.text): cell.shape for cell in page.board().values()}
    effects, at, times = dict(page.all(r"On a (\w+), (.+?)\.")), 1, 1

    def moved(by):
        assert at + by in shapes or (by > 0 and "comes 1 again" in page.words)
        return (at + by - 1) % len(shapes) + 1

    for roll in page.word(r"rolls are (.+)\.").split(", "):
        at = moved(int(roll) * times)
        effect = effects[shapes[at]] if shapes[at] else ""
        times = 2 if "double" in effect else 1
        if effect.startswith("go"):
            at = moved(int(effect[-1]) * (1 if "forward" in effect else -1))
            assert not shapes[at]
    return [at]


def robot(page):
    cells = page.board()
    (at,) = (at for at in cells if cells[at].text == page.word(r"starts on (\d+)"))
    for call in page.calls:
        if not cells[ahead := at + WAYS[page.glossary[call]]].grey:
            at = ahead
    return [int(cells[at].text)]


def ball(page):
    cells = page.board()
    (at,) = (at for at in cells if cells[at].text == page.word(r"in at (\d+)"))
    (way,) = (way for way in WAYS.values() if cells.get(at + way, Cell()).framed)
    for _ in range(4 * len(cells)):
        cell = cells[at := at + way]
        if not cell.framed:
            return [int(cell.text)]
        if cell.shape:
            assert not cell.black or "reverse" in page.words
            way = WAYS[page.glossary[cell.shape.title()]] * (-1 if cell.black else 1)
    return []


def counting_out(page):
    shapes = blocks_of(page.draft, Drawing)[0].picture.shapes
    seats = {each.text: middle(each) - (50 + 50j) for each in shapes if isinstance(each, Label)}
    (shaft,) = (each for each in shapes if isinstance(each, Stroke) and not each.closed)
    before, tip = (complex(*point) - (50 + 50j) for point in shaft.points[-2:])

    def following(letter):
        ahead = seats[letter] * (tip / before) ** 8
        return min(seats.keys() - {letter}, key=lambda other: abs(seats[other] - ahead))

    at, said, gone = page.word(r"1 on (\w)\."), 0, []
    while len(gone) <= PLACES.index(page.word(r"taken away (\w+)\?")):
        said += at not in gone
        if said == page.number(r"where you say (\d)"):
            gone, said = [*gone, at], 0
        at = following(at)
    return gone[-1:]


def take_away(page):
    takes = [int(each) for each in page.word(r"exactly (\d), (\d) or (\d)")]

    @cache
    def wins(pile, take):
        if take == pile:
            return "last counter wins" in page.words
        return take < pile and not any(wins(pile - take, reply) for reply in takes)

    options = zip(LABELS, blocks_of(page.draft, Options)[0].options, strict=False)
    return [letter for letter, take in options if wins(page.number(r"are (\d+)"), int(take))]


def jumps(page):
    cells = page.board()
    allowed = [
        sum(int(far) * WAYS[way] for far, way in re.findall(r"(\d) squares? (\w+)", line))
        for line in page.all("\N{BULLET} (.+)")
    ]
    (start,) = (at for at in cells if cells[at].black)
    count = page.number(r"after (\d) jumps", 1)
    strictly, loosely = set(), set()
    for route in product(allowed, repeat=count):
        stops = [cells.get(start + sum(route[: made + 1])) for made in range(count)]
        loosely |= {stop.text for stop in stops if stop}
        strictly |= {stops[-1].text} if all(stops) else set()
    assert strictly - {""} == loosely - {""}
    return list(strictly - {""})


def winning_shape(page):
    pattern, cells = [at for at, cell in page.board().items() if cell.black], page.board(1)
    assert len(pattern) == page.number(r"any (\d) counters")
    views = [pattern]
    if "may be turned or flipped" in page.words:
        flipped = [at.conjugate() for at in pattern]
        views = [[at * 1j**n for at in each] for each in (pattern, flipped) for n in range(4)]
    winners = set()
    for view, anchor in product(views, cells):
        covered = [cells.get(anchor + at - view[0], Cell()) for at in view]
        missing = [cell.text for cell in covered if not cell.black]
        assert missing
        winners |= set(missing) if len(missing) == 1 else set()
    return list(winners - {""})


def key_of(draft):
    rubric = draft.rubric
    return rubric.accept[0].answer if isinstance(rubric, TextRubric) else rubric.answer


@pytest.mark.parametrize("seeds", [6, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_playing_by_the_page_gives_the_key_and_nothing_else(family, seeds):
    solve = globals()[family.removeprefix("game-").replace("-", "_")]
    for draft in drafts_of(FAMILIES[family], seeds):
        assert solve(Page(draft)) == [key_of(draft)], words(draft)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_no_page_and_no_answer_is_a_good_bet(family):
    template = FAMILIES[family]
    for level in template.difficulties:
        drafts = [template.draft(seed, level) for seed in range(30)]
        assert len({draft.blocks for draft in drafts}) >= 6, level
        assert max(Counter(map(key_of, drafts)).values()) <= 18, level
