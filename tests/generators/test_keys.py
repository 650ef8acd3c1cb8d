"""Each formal puzzle is solved again from what its page shows, by a method of its own."""

import re
from datetime import timedelta
from itertools import pairwise

import pytest

from humanpar.generators.catalogue import GENERATORS
from humanpar.generators.drawing import Display, Text
from humanpar.generators.pictures import OUTLINES


def drafts(family):
    return [GENERATORS[family].draft(seed) for seed in range(40)]


def numbers(draft):
    shown = " ".join(block.text for block in draft.blocks if isinstance(block, Text | Display))
    return [int(number) for number in re.findall(r"\d+", shown)]


def steps(values, modulus=None):
    return [(b - a) % modulus if modulus else b - a for a, b in pairwise(values)]


def same(values):
    return len(set(values)) == 1


ARITHMETIC = {
    "addition": lambda x, a, b: x - b == a,
    "subtraction": lambda x, a, b: x + b == a,
    "multiplication": lambda x, a, b: x == sum([a] * b),
    "division": lambda x, a, b: x * b == a,
    "brackets": lambda x, a, b, c, d: x + d == a * c + b * c,
    "missing-number": lambda x, known, total: total - x == known,
    "percentage": lambda x, price, off: 100 * (price - x) == off * price,
    "fraction": lambda x, singers, top, bottom: x * bottom == singers * top,
    "gain-and-loss": lambda x, start, off, on: x - on + off == start,
    "change": lambda x, count, price, paid: x + count * price == paid,
    "comparison": lambda x, fewer, more: fewer + x == more,
    "average": lambda x, *scores: sum(score - x for score in scores) == 0,
    "distance": lambda x, speed, hours: x / hours == speed,
    "rounding-up": lambda x, guests, seats: (x - 1) * seats < guests <= x * seats,
    "elapsed-time": lambda x, h, m, end_h, end_m: (
        timedelta(hours=h, minutes=m + x) == timedelta(hours=end_h, minutes=end_m)
    ),
}


@pytest.mark.parametrize("family", ARITHMETIC)
def test_only_the_key_satisfies_a_sum(family):
    for draft in drafts(family):
        shown = numbers(draft)
        assert [x for x in range(1200) if ARITHMETIC[family](x, *shown)] == [draft.rubric.answer]


def test_the_better_buy_is_cheaper_for_each_bulb():
    for draft in drafts("better-buy"):
        a, cost_a, b, cost_b = numbers(draft)
        better = a if cost_a * b < cost_b * a else b
        assert draft.rubric.criteria[0].description == f"Chooses the pack of {better}"


def shape(picture):
    return picture.marks[0].shape


def outer_and_inner(picture):
    return [mark.shape for mark in sorted(picture.marks, key=lambda mark: -mark.radius)]


def lit_place(picture):
    return next(place for place, mark in enumerate(picture.marks) if mark.filled)


def turns(*pictures):
    return {mark.turn for picture in pictures for mark in picture.marks}


def columns(rows):
    return list(zip(*rows, strict=True))


PICTURES = {
    "growing-count": lambda row: same(steps([len(p.marks) for p in row])),
    "turning-arrow": lambda row: same(steps([p.marks[0].turn for p in row], 360)),
    "counting-sides": lambda row: same(steps([len(OUTLINES[shape(p)]) for p in row])),
    "repeating-cycle": lambda row: row[3:] == row[:-3],
    "travelling-dot": lambda row: same(steps([lit_place(p) for p in row], 8)),
    "inside-out": lambda *rows: all(
        outer_and_inner(before) == outer_and_inner(after)[::-1] for before, after in rows
    ),
    "once-in-each-row": lambda *rows: same(frozenset(line) for line in [*rows, *columns(rows)]),
    "shape-by-count": lambda *rows: (
        all(same(map(shape, row)) for row in rows)
        and all(same(len(p.marks) for p in column) for column in columns(rows))
    ),
    "overlay": lambda *rows: all(turns(a, b) == turns(both) for a, b, both in rows),
}


def completed(grid, option):
    return [[cell or option for cell in row if not isinstance(cell, str)] for row in grid.rows]


def labelled(draft):
    return dict(zip("ABCD", draft.blocks[-1].options, strict=True))


@pytest.mark.parametrize("family", PICTURES)
def test_only_the_key_completes_the_pictures(family):
    for draft in drafts(family):
        fitting = [
            label
            for label, option in labelled(draft).items()
            if PICTURES[family](*completed(draft.blocks[1], option))
        ]
        assert fitting == [draft.rubric.answer]


def test_only_the_odd_picture_has_two_shapes():
    for draft in drafts("odd-picture-out"):
        odd = [label for label, p in labelled(draft).items() if not same(outer_and_inner(p))]
        assert odd == [draft.rubric.answer]


LETTERS = {
    "letters-even-steps": lambda places: same(steps(places)),
    "letters-growing-steps": lambda places: same(steps(steps(places))),
    "letters-two-series": lambda places: same(steps(places[::2])) and same(steps(places[1::2])),
}


@pytest.mark.parametrize("family", LETTERS)
def test_only_the_key_continues_the_letters(family):
    for draft in drafts(family):
        shown = [ord(letter) for letter in draft.blocks[1].text.split()[:-1]]
        fitting = [chr(code) for code in range(65, 91) if LETTERS[family]([*shown, code])]
        assert fitting == [draft.rubric.accept[0].answer]


def test_the_missing_letters_move_as_the_examples_do():
    for draft in drafts("letters-reversal"):
        (before, _, after), _, (asked, *_) = (block.text.split() for block in draft.blocks[1:])
        moved = "".join(asked[before.index(letter)] for letter in after)
        assert moved == draft.rubric.accept[0].answer
