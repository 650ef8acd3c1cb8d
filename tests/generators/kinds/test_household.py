from itertools import combinations

import numpy as np
import pytest

from humanpar.generators.drawing.blocks import LABELS
from humanpar.generators.drawing.shapes import DARK, GREY, INK, LIGHT, PAPER
from humanpar.protocol.rubrics import GradedRubric
from tests.support.drafts import templates_of
from tests.support.strokes import Figure, check, winners


def _panels(page, measure):
    return {k: measure(Figure(s)) for k, s in zip(LABELS, page.pictures[0].setups, strict=False)}


def _best(page, measure):
    return winners(_panels(page, measure), 1.1)


def _those(page, fit):
    return [letter for letter, fits in _panels(page, fit).items() if fits]


def _cross(a, b):
    return (np.conjugate(a) * b).imag


def _senses(page, wheels, couplings):
    """Solves for every wheel's spin at once. A coupling is two wheels and the sign between them."""
    arrow = max(page.figure.having(closed=False), key=len)
    driven = min(wheels, key=lambda at: np.ptp(abs(arrow.z - at)))
    rows = [[(at == driven) for at in wheels]]
    rows += [[(at == a) - sign * (at == b) for at in wheels] for a, b, sign in couplings]
    spins = np.linalg.solve(np.array(rows, float), np.eye(len(wheels))[0] * arrow.bends[0])
    x, y = (spins[abs(np.array(wheels) - page.figure.labels[name]).argmin()] for name in "XY")
    said = ["clockwise" if spin > 0 else "anticlockwise" for spin in (x, y)]
    return page.options_that(lambda option: option == "X {}, Y {}".format(*said))


def gears(page):
    cogs = page.figure.having(fill=LIGHT)
    meshed = [
        (a, b) for a, b in combinations(cogs, 2) if abs(a.middle - b.middle) < a.radius + b.radius
    ]
    assert not any((a.holds(b.z) & (a.gap(b.z) > 0.6)).any() for a, b in meshed)
    return _senses(
        page, [cog.middle for cog in cogs], [(a.middle, b.middle, -1) for a, b in meshed]
    )


def belts(page):
    wheels = list(dict.fromkeys(np.round(m.middle, 3) for m in page.figure.having(round=True)))
    couplings = set()
    for run in page.figure.having(2):
        a, b = (min(wheels, key=lambda at, end=end: abs(at - end)) for end in run.z)
        way = run.z[1] - run.z[0]
        couplings.add((a, b, np.sign(_cross(run.z[0] - a, way) * _cross(run.z[1] - b, way))))
    return _senses(page, wheels, couplings)


def pulleys(page):
    def rope_drawn_per_lift(panel):
        bar = panel.one(2, weight=3)
        lifted = [strap.z[0] for strap in panel.having(2, ink=DARK) if bar.gap(strap.z[1]) < 0.1]
        ends = [end for rope in panel.having(2, weight=1) for end in rope.z]
        return sum(bar.gap(end) < 0.1 or any(abs(end - at) < 6 for at in lifted) for end in ends)

    return _best(page, rope_drawn_per_lift)


def _push(panel):
    return next(m.z for m in panel.having(2) if m.weight > 1)


def lever(page):
    def advantage(panel):
        pivot, rock = panel.one(fill=DARK).z[0], panel.one(fill=GREY).middle
        return (_push(panel)[1] - pivot).real / (pivot - rock).real

    return _best(page, advantage)


def spanner(page):
    def torque(panel):
        tail, tip = _push(panel)
        return abs(_cross(tip - panel.one(6).middle, tip - tail)) / abs(tip - tail)

    return _best(page, torque)


def shelf(page):
    def pull(panel):
        heel = max(panel.one(3).z, key=np.imag)
        screw = min(mark.middle.imag for mark in panel.having(2))
        return (panel.one(fill=DARK).middle - heel).real / (heel.imag - screw)

    return _best(page, pull)


def ramps(page):
    def travel_per_rise(panel):
        slope = max(np.subtract(*panel.one(3).edges), key=abs)
        return abs(slope / slope.imag)

    return _best(page, travel_per_rise)


def bicycle(page):
    def wheel_turns(panel):
        rear, front = sorted(panel.having(fill=INK), key=lambda mark: mark.middle.real)
        return front.radius / rear.radius

    return _best(page, wheel_turns)


def seesaw(page):
    pivot, load = page.figure.one(3).z[0].real, len(page.figure.having(fill=GREY))
    xs = [mark.middle.real for mark in page.figure.having(fill=PAPER)]
    return page.letters_that(lambda at: abs(np.mean(xs + [at.real] * load) - pivot) < 0.01)


def scales(page):
    things = page.figure.having(fill=GREY)
    lighter = []
    for pivot in page.figure.having(fill=DARK):
        pair = sorted(things, key=lambda thing: abs(thing.middle - pivot.z[0] + 7j))[:2]
        lighter.append(min(pair, key=lambda thing: thing.middle.imag).shape())
    (heaviest,) = {thing.shape() for thing in things} - set(lighter)
    return page.options_that(lambda name: name == heaviest)


def topple(page):
    def falls(panel):
        """Some upper part would lose height by tipping about a corner of the box beneath."""
        boxes = sorted(panel.having(4), key=lambda box: box.middle.imag)
        for n, under in enumerate(boxes[1:], start=1):
            above = np.array([box.middle for box in boxes[:n]])
            for corner, tilt in ((under.z[0], -0.001j), (under.z[1], 0.001j)):
                if ((above - corner) * tilt).imag.sum() > 0:
                    return True
        return False

    return _those(page, falls)


def gate(page):
    def holds(panel):
        post, brace = (
            panel.one(fill=DARK).middle,
            max(panel.having(2), key=lambda m: -m.middle.imag).z,
        )
        stretch = abs(np.diff(brace + 0.01j * abs(brace.real - post.real))) - abs(np.diff(brace))
        return stretch[0] * (1 if "wire" in page.text else -1) > 0.05

    return _those(page, holds)


def tanks(page):
    plugs, at = (
        [mark.middle for mark in page.figure.having(fill=INK)],
        page.figure.having(round=True)[0].middle,
    )
    vessels = page.figure.having(4, closed=False, weight=1.5)
    pipes = [p for p in page.figure.having(ink=PAPER) if not any(p.gap(plug) < 1 for plug in plugs)]
    while True:
        under = [
            v for v in vessels if v.z[0].real < at.real < v.z[3].real and v.z[1].imag > at.imag
        ]
        vessel = min(under, key=lambda v: v.middle.imag)
        outlets = [pipe for pipe in pipes if vessel.gap(pipe.z[0]) < 1]
        if not outlets:
            return [page.figure.letter_by(vessel.middle)]
        at = max(outlets, key=lambda pipe: pipe.z[0].imag).z[-1]


def hose(page):
    surface = page.figure.one(fill=GREY).z.imag.min()
    assert page.figure.one(ink=GREY).z.imag.min() > surface
    return page.letters_that(lambda at: abs(at.imag - surface) < 2)


def tap(page):
    waters = [mark.z for mark in page.figure.having(fill=GREY)]
    widths, levels = (
        np.array([np.ptp(z.real) for z in waters]),
        np.array([z.imag.min() for z in waters]),
    )
    while abs(head := levels[0] - levels[1]) > 0.01:
        levels += 5 * head * np.array([-1, 1]) / widths
    return page.letters_that(lambda at: abs(at.imag - levels[0]) < 2)


def spout(page):
    return _best(
        page, lambda p: p.one(2).middle.imag - max(m.middle.imag for m in p.having(fill=DARK))
    )


def jug(page):
    def level(panel):
        water, glass = panel.one(fill=GREY), panel.one(5, closed=False)
        free = glass.gap(water.along(1)) > 1
        (surface,) = np.subtract(*water.edges)[free]
        return abs(surface.imag / surface.real) < 0.1

    return _those(page, level)


def floating(page):
    def displaced(panel):
        block = panel.one(fill=LIGHT).z
        return np.ptp(block.real) * (block.imag.max() - panel.one(fill=GREY).z.imag.min())

    return _best(page, displaced)


def swings(page):
    rates = {page.figure.letter_by(m.z[1]): m.radius**-0.5 for m in page.figure.having(2)}
    return winners(rates, 1.1)


def track(page):
    ball, ground = page.figure.one(round=True), page.figure.one(fill=LIGHT).z[:-2]
    ahead = ground[ground.real > ball.middle.real + 3]
    stop = ahead[ahead.imag - ball.radius < ball.middle.imag][0]
    return [min(page.figure.letters, key=lambda k: abs((page.figure.letters[k] - stop).real))]


def shadow(page):
    bulb, post = page.figure.one(round=True).middle, page.figure.one(fill=GREY)

    def dark(x):
        return post.holds(np.linspace(bulb, complex(x, post.z.imag.max()), 900)).any()

    return page.letters_that(lambda at: dark(at.real - 2) != dark(at.real + 2))


def door(page):
    hinge, leaf = page.figure.one(round=True, fill=INK).middle, page.figure.one(4, fill=LIGHT)
    arrow = max(page.figure.having(closed=False), key=len).z - hinge
    stools, points = page.figure.having(round=True, fill=LIGHT), leaf.along(20) - hinge
    for angle in np.linspace(0, np.pi, 90) * np.sign(_cross(arrow[0], arrow[1])):
        swung = hinge + points * np.exp(1j * angle)
        if hit := [stool for stool in stools if abs(swung - stool.middle).min() < stool.radius]:
            return [page.figure.letter_by(stool.middle) for stool in hit]
    return []


def switches(page):
    blades = page.figure.having(2, weight=1.8)
    wires = page.figure.having(closed=False, weight=1)
    battery, lamp = page.figure.one(fill=DARK).middle, page.figure.one(fill=LIGHT)
    joined = np.array([[a.gap(b.z).min() < 0.01 for b in wires] for a in wires])

    def lights(blade):
        linked = joined | joined.T
        contacts = np.array(
            [w.gap([blade.z[0], blade.z[0] + 2 * blade.radius]).min() < 0.01 for w in wires]
        )
        for ends in (contacts, np.array([lamp.gap(w.z).min() < 0.01 for w in wires])):
            linked |= np.outer(ends, ends)
        plus = np.argmin([w.gap(battery) for w in wires])
        minus = np.argmin([w.gap(page.figure.one(fill=GREY).z[0] + 4j) for w in wires])
        return np.linalg.matrix_power(linked, len(wires))[plus, minus]

    return [page.figure.letter_by(blade.z[0] - 6j) for blade in blades if lights(blade)]


SOLVERS = [
    gears,
    belts,
    pulleys,
    lever,
    spanner,
    shelf,
    ramps,
    bicycle,
    seesaw,
    scales,
    topple,
    gate,
]
SOLVERS += [tanks, hose, tap, spout, jug, floating, swings, track, shadow, door, switches]
TEMPLATES = templates_of("household")


def test_every_keyed_family_has_a_solver():
    keyed = {
        name for name, t in TEMPLATES.items() if not isinstance(t.draft(0, 3).rubric, GradedRubric)
    }
    assert {f"household-{solver.__name__}" for solver in SOLVERS} == keyed


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solver_finds_the_key_and_no_other_answer(solver):
    check(TEMPLATES[f"household-{solver.__name__}"], solver, 6)
