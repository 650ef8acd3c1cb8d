"""Drawn series, matrices and analogies, with four pictures to choose from."""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random

from humanpar.generators import drafts
from humanpar.generators.drawing import Grid, Text
from humanpar.generators.pictures import Mark, Picture
from humanpar.generators.question import Draft, Rule

PLAIN = ("circle", "triangle", "square", "star")
POLYGONS = ("triangle", "square", "pentagon", "hexagon", "heptagon", "octagon")
HEADINGS = ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left")
RIM = {
    "top left": (0, 0),
    "top middle": (1, 0),
    "top right": (2, 0),
    "middle right": (2, 1),
    "bottom right": (2, 2),
    "bottom middle": (1, 2),
    "bottom left": (0, 2),
    "middle left": (0, 1),
}
STROKES = {"upright": 0, "rising": 45, "level": 90, "falling": 135}

Rows = Sequence[Sequence[Picture | str | None]]


def _shape(shape: str, filled: bool = False) -> Picture:
    return Picture(f"{'black' if filled else 'white'} {shape}", (Mark(shape, filled=filled),))


def _dots(count: int) -> Picture:
    places = [(0.2 + 0.2 * (i % 4), 0.2 + 0.2 * (i // 4)) for i in range(count)]
    marks = tuple(Mark("circle", x, y, 0.08, filled=True) for x, y in places)
    return Picture(f"{count} dots", marks)


def _lit(place: str) -> Picture:
    marks = tuple(
        Mark("circle", 0.22 + 0.28 * x, 0.22 + 0.28 * y, 0.13 if name == place else 0.09,
             filled=name == place)
        for name, (x, y) in RIM.items()
    )  # fmt: skip
    return Picture(f"black dot at the {place}", marks)


def _nested(outer: str, inner: str) -> Picture:
    # A triangle's room is low down, and there is little of it.
    y = 0.575 if outer == "triangle" else 0.5
    marks = (Mark(outer, radius=0.42), Mark(inner, y=y, radius=0.12, filled=True))
    return Picture(f"{inner} inside {outer}", marks)


def _repeated(shape: str, count: int) -> Picture:
    places = [0.5 + 0.3 * (i - (count - 1) / 2) for i in range(count)]
    marks = tuple(Mark(shape, place, place, 0.14, filled=True) for place in places)
    return Picture(f"{shape} times {count}", marks)


def _lines(strokes: Sequence[str]) -> Picture:
    marks = tuple(Mark("line", radius=0.38, turn=STROKES[stroke]) for stroke in strokes)
    return Picture(f"{', '.join(sorted(strokes))} lines", marks)


def _puzzle(
    rng: Random, prompt: str, rows: Rows, right: Picture, options: Sequence[Picture]
) -> Draft:
    grid = Grid(tuple(map(tuple, rows)))
    wrong = [option for option in options if option.name != right.name]
    ask = Text("Choose A, B, C or D.", size=64)
    return drafts.picture_choice(rng, Text(prompt), grid, ask, right=right, wrong=wrong)


def _series(rng: Random, series: Sequence[Picture], options: Sequence[Picture]) -> Draft:
    return _puzzle(rng, "Which picture comes next?", [[*series[:-1], None]], series[-1], options)


def _matrix(rng: Random, rows: Sequence[Sequence[Picture]], options: Sequence[Picture]) -> Draft:
    shown: Rows = [*rows[:-1], [*rows[-1][:-1], None]]
    return _puzzle(rng, "Which picture completes the grid?", shown, rows[-1][-1], options)


def growing_count(rng: Random) -> Draft:
    start, step = rng.randint(1, 5), rng.randint(1, 2)
    counts = [start + step * i for i in range(5)]
    lowest = counts[-1] - rng.randrange(4)
    return _series(rng, [_dots(n) for n in counts], [_dots(lowest + i) for i in range(4)])


def turning_arrow(rng: Random) -> Draft:
    arrows = [
        Picture(f"arrow pointing {heading}", (Mark("arrow", turn=45 * i, filled=True),))
        for i, heading in enumerate(HEADINGS)
    ]
    start, step = rng.randrange(8), rng.choice((-2, -1, 1, 2))
    return _series(rng, [arrows[(start + step * i) % 8] for i in range(5)], arrows)


def counting_sides(rng: Random) -> Draft:
    filled = rng.random() < 0.5
    polygons = [_shape(polygon, filled) for polygon in POLYGONS]
    start, step = rng.choice(((0, 1), (1, 1), (3, -1), (4, -1)))
    return _series(rng, [polygons[start + step * i] for i in range(4)], polygons)


def repeating_cycle(rng: Random) -> Draft:
    shapes = [_shape(shape, filled=True) for shape in rng.sample(PLAIN, 4)]
    return _series(rng, [shapes[i % 3] for i in range(rng.randint(6, 7))], shapes)


def travelling_dot(rng: Random) -> Draft:
    rim = [_lit(place) for place in RIM]
    start, step = rng.randrange(8), rng.choice((-3, -1, 1, 3))
    return _series(rng, [rim[(start + step * i) % 8] for i in range(5)], rim)


def inside_out(rng: Random) -> Draft:
    a, b, c, d = rng.sample(PLAIN, 4)
    rows: Rows = [[_nested(a, b), "is to", _nested(b, a)], [_nested(c, d), "is to", None]]
    options = [_nested(outer, inner) for outer, inner in product((c, d), repeat=2)]
    return _puzzle(rng, "Which picture is missing?", rows, _nested(d, c), options)


def once_in_each_row(rng: Random) -> Draft:
    shapes, shift = [_shape(shape) for shape in rng.sample(PLAIN, 4)], rng.randint(1, 2)
    rows = [[shapes[(column + shift * row) % 3] for column in range(3)] for row in range(3)]
    return _matrix(rng, rows, shapes)


def shape_by_count(rng: Random) -> Draft:
    shapes, counts = rng.sample(PLAIN, 3), rng.choice(((1, 2, 3), (3, 2, 1)))
    rows = [[_repeated(shape, count) for count in counts] for shape in shapes]
    pairs = product((shapes[-1], rng.choice(shapes[:-1])), (counts[-1], rng.choice(counts[:-1])))
    return _matrix(rng, rows, [_repeated(shape, count) for shape, count in pairs])


def overlay(rng: Random) -> Draft:
    a, b, c, d = rng.sample(list(STROKES), 4)
    rows: Rows = [
        [_lines([a]), "and", _lines([d]), "make", _lines([a, d])],
        [_lines([a, b]), "and", _lines([c]), "make", None],
    ]
    options = [_lines(strokes) for strokes in combinations(STROKES, 3)]
    return _puzzle(rng, "Which picture is missing?", rows, _lines([a, b, c]), options)


def odd_picture_out(rng: Random) -> Draft:
    odd, *usual = rng.sample(PLAIN, 4)
    return drafts.picture_choice(
        rng,
        Text("Three of these pictures follow the same rule. Which one does not?"),
        right=_nested(odd, rng.choice(usual)),
        wrong=[_nested(shape, shape) for shape in usual],
    )


RULES: dict[str, Rule] = {
    "growing-count": growing_count,
    "turning-arrow": turning_arrow,
    "counting-sides": counting_sides,
    "repeating-cycle": repeating_cycle,
    "travelling-dot": travelling_dot,
    "inside-out": inside_out,
    "once-in-each-row": once_in_each_row,
    "shape-by-count": shape_by_count,
    "overlay": overlay,
    "odd-picture-out": odd_picture_out,
}
