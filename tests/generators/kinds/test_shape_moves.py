import re
from itertools import count, product

import numpy as np
import pytest

from humanpar.generators.drawing.shapes import DARK, GREY, INK, LIGHT, PAPER
from tests.support.drafts import templates_of
from tests.support.strokes import check, same_points

MIDDLE = 50 + 50j
TURNS = np.exp(1j * np.radians(np.arange(0, 360, 15)))
QUARTERS = (1, 1j, -1, -1j)
SIDES = {"left": -1j, "right": 1j}


def _side(square):
    return abs(square.z[1] - square.z[0])


def _cells(figure, fill=LIGHT):
    """In squares, about their own middle."""
    squares = figure.having(4, fill=fill)
    middles = np.array([square.middle for square in squares]) / _side(squares[0])
    return middles - middles.mean()


def _mirrored(points, a, b):
    return a + ((points - a) / (b - a)).conjugate() * (b - a)


def _whole(z):
    return complex(round(z.real), round(z.imag))


def rotation(page):
    shown = _cells(page.figure)
    return page.options_that(lambda o: any(same_points(_cells(o), shown * turn) for turn in TURNS))


def reflection(page):
    image = _mirrored(_cells(page.figure), *page.figure.one(dashed=True).z)
    return page.options_that(lambda option: same_points(_cells(option), image - image.mean()))


def card(page):
    squares = page.figure.having(4)
    halves = squares[: len(squares) // 2], squares[len(squares) // 2 :]
    first, second = (np.mean([square.middle for square in half]) for half in halves)
    before, after = (mark.middle for mark in page.figure.having(fill=DARK))
    dot = second + (page.figure.one(round=True).middle - first) * (after - second) / (
        before - first
    )
    return page.letters_that(lambda at: abs(at - dot) < 1)


def torn(page):
    gap = np.append(page.figure.one(fill=LIGHT).z[:-2], page.figure.one(dashed=True).z[1:3])

    def fills(option):
        piece = option.one().z - option.one().middle
        return any(same_points(piece * turn, gap - gap.mean()) for turn in TURNS)

    return page.options_that(fills)


def join(page):
    turns = QUARTERS if "may turn" in page.text else (1,)

    def makes(option):
        whole = {_whole(z - _cells(option)[0]) for z in _cells(option)}
        first, second = (
            [{_whole((z - cells[0]) * turn) + at for z in cells} for turn in turns for at in whole]
            for cells in map(_cells, page.figures)
        )
        return any(a | b == whole and not a & b for a, b in product(first, second))

    return page.options_that(makes)


def overlay(page):
    def inked(figure):
        return np.concatenate([mark.along(2) for mark in figure.having(2)])

    left, right = map(inked, page.figures)
    both = np.append(left, 100 - right.conjugate() if "flipped" in page.text else right)
    return page.options_that(lambda option: same_points(inked(option), both))


def drop(page):
    piece, blocks, grid = (
        [m.middle for m in page.figure.having(4, fill=f)] for f in (PAPER, GREY, None)
    )
    step = 1j * _side(page.figure.marks[0])
    free = {_whole((z - grid[0]) / step) for z in grid} - {
        _whole((z - grid[0]) / step) for z in blocks
    }
    fall = next(
        n for n in count() if any(_whole((z - grid[0]) / step + n + 1) not in free for z in piece)
    )
    dot = page.figure.one(round=True).middle + fall * step
    return page.letters_that(lambda at: abs((at - dot).imag) < 1)


def punch(page):
    *folds, punched = page.figures
    start = now = np.array([complex(x, y) for x, y in product(range(8, 93, 7), repeat=2)])
    for fold in folds:
        a, b = fold.one(dashed=True).z
        tail = fold.one(3, closed=False).z[0]
        moves = ((now - a) / (b - a)).imag * ((tail - a) / (b - a)).imag > 0
        now = np.where(moves, _mirrored(now, a, b), now)
    holes = start[np.any([hole.holds(now) for hole in punched.having(round=True)], axis=0)]
    return page.options_that(lambda o: same_points([m.middle for m in o.having(round=True)], holes))


def _normals(middles, side):
    """Which way each square faces once every crease is bent square, in three dimensions."""
    frames, reached = {0: np.eye(3)}, [0]
    for n in reached:
        across, down, out = frames[n]
        for m, middle in enumerate(middles):
            step = _whole((middle - middles[n]) / side)
            if abs(step) == 1 and m not in frames:
                x, y = step.real, step.imag
                frames[m] = (-x * out, down, x * across) if x else (across, -y * out, y * down)
                reached.append(m)
    return [tuple(frames[n][2]) for n in range(len(middles))]


def opposite(page):
    marks = page.figure.having(fill=DARK)
    squares = page.figure.having(fill=None)
    names = [next(m.shape() for m in marks if square.holds(m.middle)) for square in squares]
    faces = dict(zip(names, _normals([s.middle for s in squares], _side(squares[0])), strict=True))
    assert len(set(faces.values())) == 6
    return page.options_that(
        lambda name: np.dot(faces[name], faces[page.says(r"opposite the (\w+)")]) < 0
    )


def net(page):
    squares = page.figure.having(fill=GREY)
    middles = [square.middle for square in squares]
    return page.letters_that(lambda at: len(set(_normals([*middles, at], _side(squares[0])))) == 6)


def _towers(page):
    """Each floor square's height, from the top faces that can be seen."""
    floor, marks = page.figure.having(ink=GREY), page.figure.marks
    towers = {}
    for n, top in enumerate(marks):
        if top.fill == PAPER and not any(m.holds(top.middle) for m in marks[n + 1 :] if m.fill):
            (below,) = (f for f in floor if abs((f.middle - top.middle).real) < 0.01)
            towers[below.middle] = round((below.middle - top.middle).imag / _side(top))
    return towers


def cubes(page):
    return [sum(_towers(page).values())]


def side(page):
    tail, tip = page.figure.one(2).z
    assert page.says(r"at the (\w+)") == ("right" if tail.real > tip.real else "left")
    towers = _towers(page)
    seen = [towers[at] for at in sorted(towers, key=lambda at: (at / (tip - tail)).imag)]

    def skyline(option):
        return list(np.unique([round(m.middle.real) for m in option.marks], return_counts=True)[1])

    return page.options_that(lambda option: skyline(option) == seen)


def plan(page):
    def things(figure, squash):
        table = figure.one(fill=LIGHT)
        found = {}
        for mark in figure.marks[figure.marks.index(table) + 1 :]:
            if mark.closed and mark.radius > 2:
                foot = mark.middle - table.middle + (5j if squash > 1 else 0)
                found.setdefault((mark.fill, len(mark) > 6), complex(foot.real, foot.imag * squash))
        places = np.array([found[look] for look in sorted(found)])
        return (places - places.mean()) / abs(places - places.mean())

    seen, turns = things(page.figure, 1.77), TURNS if "turned" in page.text else (1,)
    return page.options_that(
        lambda o: any(abs(things(o, 1) - seen * t).max() < 0.45 for t in turns)
    )


def die(page):
    pips, faces = page.figure.having(12), page.figure.having(4, ink=INK)
    spots = [sum(face.holds(pip.middle) for pip in pips) for face in faces]
    normals = dict(zip(spots, np.array([(0, 0, 1), (0, -1, 0), (1, 0, 0)]), strict=True))
    normals |= {7 - n: -normal for n, normal in normals.items()}
    assert len(normals) == 6
    for tail, tip in (mark.z for mark in page.figure.having(2)):
        run = tip - tail
        heading = np.array(
            (0, -np.sign(run.imag), 0) if abs(run.imag) > 1 else (np.sign(run.real), 0, 0)
        )
        axis = np.cross((0, 0, 1), heading)
        normals = {n: np.cross(axis, v) + axis * np.dot(axis, v) for n, v in normals.items()}
    return [n for n, normal in normals.items() if normal[2] == 1]


def street_map(page):
    at, tip = page.figure.one(2).z
    first, second = page.figure.having(fill=LIGHT)[:2]
    step = (tip - at) / abs(tip - at) * abs(second.middle - first.middle)
    for word in re.findall(r"left|right|\d", page.text):
        at, step = (at, step * SIDES[word]) if word in SIDES else (at + int(word) * step, step)
    return page.letters_that(lambda corner: abs(corner - at) < 1)


def viewpoint(page):
    places = {mark.shape(): mark.middle - MIDDLE for mark in page.figure.having(fill=GREY)}
    way = places[page.says(r"facing the (\w+)")]
    for word in re.findall(r"her (left|right)", page.text):
        way *= SIDES[word]
    return page.options_that(lambda name: abs(np.angle(places[name] / way, deg=True)) < 30)


def turns(page):
    bends = page.figure.one(closed=False).bends
    return [sum(bends > 45 if page.says(r"your (\w+)") == "right" else bends < -45)]


def bounce(page):
    """The ball goes straight on, through reflections of the table."""
    at, tip = page.figure.one(2).z
    walls = max(page.figure.marks, key=lambda mark: mark.weight).z
    low, size = walls[0], walls[2] - walls[0]
    for n in range(200):
        z = at + n * (tip - at) - low
        folded = (
            span - abs(part % (2 * span) - span)
            for part, span in ((z.real, size.real), (z.imag, size.imag))
        )
        here = low + complex(*folded)
        if holes := [
            letter for letter, hole in page.figure.letters.items() if abs(hole - here) < 1
        ]:
            return holes
    return []


SOLVERS = [rotation, reflection, card, torn, join, overlay, drop, punch, opposite, net, cubes, side]
SOLVERS += [plan, die, viewpoint, turns, bounce]
BY_FAMILY = {f"moves-{solver.__name__}": solver for solver in SOLVERS} | {"moves-map": street_map}
TEMPLATES = templates_of("shape-moves")


@pytest.mark.parametrize("family", TEMPLATES)
def test_every_family_has_a_solver_that_finds_the_key_and_no_other_answer(family):
    check(TEMPLATES[family], BY_FAMILY[family], 6)
