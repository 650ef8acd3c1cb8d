from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from humanpar.generators.drawing.shapes import DARK, GREY, INK, PAPER
from tests.support.drafts import templates_of
from tests.support.strokes import check, winners

MIDDLE = 50 + 50j
TURNS = np.exp(1j * np.radians(np.arange(0, 360, 15)))[:, None]


def absent(page):
    drawn = [mark.shape() for mark in page.figure.marks]
    return page.options_that(lambda name: name not in drawn)


def _best_fit(option, points):
    """The most of the points that lie on its outline, however it is turned."""
    return (option.one().gap((points - MIDDLE) * TURNS + MIDDLE) < 0.05).sum(axis=1).max()


def broken(page):
    ends = np.array([mark.z[end] for mark in page.figure.marks for end in (0, -1)])
    return winners({k: _best_fit(option, ends) for k, option in page.options.items()}, 1.15)


def fence(page):
    rim = page.figure.one(fill=DARK)
    points = rim.along(max(1, 90 // len(rim)))
    seen = points[
        ~np.any([board.holds(points) for board in page.figure.having(fill=PAPER)], axis=0)
    ]
    return page.options_that(lambda option: _best_fit(option, seen) == len(seen))


def vanished(page):
    before, after = (
        Counter(m.shape() for m in figure.having(fill=GREY)) for figure in page.figures
    )
    return page.options_that(lambda name: before[name] > after[name])


def regions(page):
    ins, _, outs = page.text.partition("outside")
    rims = {mark.shape(): mark for mark in page.figure.marks}
    assert all(name in page.text for name in rims)
    return page.letters_that(
        lambda at: all(name in (ins if rim.holds(at) else outs) for name, rim in rims.items())
    )


def overlapping(page):
    return [sum(mark.shape() == page.says(r"many (\w+)s") for mark in page.figure.marks)]


def nested(page):
    inner, outer = (
        [mark for mark in page.figure.marks if mark.shape() == page.says(pattern)]
        for pattern in (r"many (\w+)s", r"inside a (\w+)")
    )
    return [sum(a.holds(b.z).all() for a in outer for b in inner)]


def corners(page):
    return [sum(abs(page.figure.one().bends) > 20)]


def gaps(page):
    return [sum(abs(mark.z[0] - mark.z[-1]) > 1.5 for mark in page.figure.having(closed=False))]


def crossings(page):
    thick, thin = page.figure.one(ink=GREY).z, page.figure.one(ink=INK).z
    above = thin.imag < np.interp(thin.real, thick.real, thick.imag)
    return [sum(above[1:] != above[:-1])]


def tangle(page):
    star = page.figure.one(closed=True)
    strings = [m for m in page.figure.having(closed=False) if abs(m.z[0] - star.middle) < 5]
    return [page.figure.letter_by(string.z[-1]) for string in strings]


def loop(page):
    return page.letters_that(page.figure.one().holds)


def pile(page):
    strips = page.figure.marks
    covers = [(a, b) for a, b in combinations(strips, 2) if b.holds(a.along(60)).any()]
    ruled_out = [pair["bottom" in page.text] for pair in covers]
    ends = [(s.z[0] + s.z[3]) / 2 for s in strips if not any(s is other for other in ruled_out)]
    return [page.figure.letter_by(end) for end in ends]


def behind(page):
    first, *others = sorted(page.figure.having(2), key=lambda mark: mark.z[0].real)
    straight = [m for m in others if abs(((m.z - first.z[0]) / np.diff(first.z)).imag).max() < 0.05]
    return [page.figure.letter_by(mark.z[-1]) for mark in straight]


def clock(page):
    hands = sorted((m.z[1] - MIDDLE for m in page.figure.having(2) if m.z[0] == MIDDLE), key=abs)
    twelve = page.figure.labels["12"] - MIDDLE
    shown = np.array([hand / twelve / abs(hand / twelve) for hand in hands])

    def shows(time):
        hour, minute = map(int, time.split(":"))
        laps = np.array([(60 * hour + minute) / 720, minute / 60])
        return abs(np.exp(2j * np.pi * laps) - shown).max() < 0.1

    return page.options_that(shows)


def scale(page):
    hub, tip = max(page.figure.having(2), key=lambda mark: mark.radius).z
    angles = [np.angle(at - hub) for at in page.figure.labels.values()]
    return [round(np.interp(np.angle(tip - hub), angles, list(map(int, page.figure.labels))), 3)]


def longest(page):
    lengths = {page.figure.letter_by(m.z[0]): abs(np.diff(m.z)).sum() for m in page.figure.marks}
    return winners(lengths, 1.1)


def nearest(page):
    star, dots = page.figure.one(fill=GREY).middle, [m.middle for m in page.figure.having(fill=INK)]
    return winners({page.figure.letter_by(dot): 1 / abs(dot - star) for dot in dots}, 1.07)


def embedded(page):
    middles = np.array([mark.middle for mark in page.figure.marks])
    runs = np.array([mark.z[1] - mark.z[0] for mark in page.figure.marks])
    unit = abs(runs).min()

    def hidden(option):
        a, b = (end * unit / 40 for end in option.one().edges)
        parallel = abs(((b - a)[:, None] / runs).imag) < 1e-6
        shifted = ((a + b - a[0] - b[0]) / 2 + middles[:, None])[..., None]
        return ((abs(shifted - middles) < 0.01) & parallel).any(axis=2).all(axis=1).any()

    return page.options_that(hidden)


def twin(page):
    drawn = {mark.stroke for mark in page.figure.marks}
    return page.options_that(lambda option: {mark.stroke for mark in option.marks} == drawn)


SOLVERS = [absent, broken, fence, vanished, regions, overlapping, nested, corners, gaps, crossings]
SOLVERS += [tangle, loop, pile, behind, clock, scale, longest, nearest, embedded, twin]
TEMPLATES = templates_of("shapes")


def test_every_family_has_a_solver():
    assert {f"shapes-{solver.__name__}" for solver in SOLVERS} == set(TEMPLATES)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solver_finds_the_key_and_no_other_answer(solver):
    check(TEMPLATES[f"shapes-{solver.__name__}"], solver, 6)
