"""What can be said of an abstract picture, measured from nothing but its strokes.

A concept that does not apply to a picture is left out of its description.
"""

import cmath
import math
from collections import Counter
from itertools import combinations, pairwise

BLACK, WHITE = 0, 255


def cross(a, b):
    return (a.conjugate() * b).imag


class Mark:
    def __init__(self, stroke):
        self.points = [complex(*point) for point in stroke.points]
        self.closed, self.fill, self.weight = stroke.closed, stroke.fill, stroke.weight
        self.corners = len(self.points)
        self.centre = sum(self.points) / self.corners
        self.edges = list(pairwise(self.points + self.points[: self.closed]))
        self.area = abs(sum(cross(a, b) for a, b in self.edges)) / 2
        self.radius = max(abs(point - self.centre) for point in self.points)

    def surrounds(self, point):
        return abs(sum(cmath.phase((b - point) / (a - point)) for a, b in self.edges)) > math.pi

    def bends(self):
        ways = [b - a for a, b in self.edges]
        return [cmath.phase(b / a) for a, b in pairwise(ways + ways[: self.closed])]


def describe(picture):
    marks = [Mark(stroke) for stroke in picture.shapes]
    figures = sorted((m for m in marks if m.closed), key=lambda m: -m.area)
    lines = [m.points for m in marks if m.corners == 2]
    found = {"marks": len(marks), "lines": len(lines), "weight": marks[0].weight}
    found["all closed"] = len(figures) == len(marks)
    if len(marks) == 1:
        found |= of_one_mark(marks[0])
    if figures:
        found |= census(figures) | roles(figures)
    if len(figures) > 1 and not lines:
        found |= of_a_group(figures) | of_surroundings(figures[0], figures[1:])
    if len(figures) == 2 and not lines:
        found |= of_a_pair(*figures)
    if len(lines) > 1:
        found |= of_lines(lines)
    if len(lines) == 1 and figures:
        found |= of_a_line_with(figures, *lines[0])
    return found


def of_one_mark(mark):
    bends = mark.bends()
    found = {"convex": min(bends) > -0.01 or max(bends) < 0.01}
    if not mark.closed:
        inner, outer = sorted((mark.points[0], mark.points[-1]), key=lambda z: abs(z - mark.centre))
        if found["convex"] and abs(outer - mark.centre) > 2 * abs(inner - mark.centre):
            found["winds clockwise"] = (sum(bends) > 0) == (inner == mark.points[0])
        return found
    spread = sum((point - mark.centre) ** 2 for point in mark.points) / mark.corners
    if abs(spread) > 0.3 * mark.radius**2:
        found["long axis"] = round(cmath.phase(spread) / (math.pi / 2)) % 4
    if mark.corners <= 32:
        way = 1 if sum(bends) > 0 else -1
        reach = [round(abs(point - mark.centre) / mark.radius, 4) for point in mark.points][::way]
        forward, backward = _least_rotation(reach), _least_rotation(reach[::-1])
        found |= {"symmetric": forward == backward, "outline": forward}
    return found


def _least_rotation(values):
    return min(tuple(values[n:] + values[:n]) for n in range(len(values)))


def census(figures):
    shapes, fills = Counter(f.corners for f in figures), Counter(f.fill for f in figures)
    found = {f"with {corners} corners": shapes[corners] for corners in (3, 4, 10, 32)}
    found |= {"black": fills[BLACK], "white": fills[WHITE]}
    found |= {"shapes": len(shapes), "fills": len(fills)}
    return found | {"as many black as white": fills[BLACK] == fills[WHITE]}


def roles(figures):
    playing = {f"only {fill}": [f for f in figures if f.fill == fill] for fill in (BLACK, WHITE)}
    measures = {
        "size": lambda f: 20 * math.log(f.area),
        "x": lambda f: f.centre.real,
        "y": lambda f: f.centre.imag,
    }
    for name, measure in measures.items():
        ranked = sorted(figures, key=measure)
        for end, order in (("least", ranked), ("most", ranked[::-1])):
            playing[f"{end} {name}"] = [f for f in order if abs(measure(f) - measure(order[0])) < 8]
    found = {}
    for role, cast in playing.items():
        if len(cast) == 1:
            found |= {f"corners of {role}": cast[0].corners, f"fill of {role}": cast[0].fill}
    black, white = playing[f"only {BLACK}"], playing[f"only {WHITE}"]
    if len(black) == 1 and all(a.area > 1.2 * b.area for a, b in pairwise(figures)):
        found["rank of black"] = figures.index(black[0])
    if len(black) == len(white) == 1:
        way = cmath.phase(black[0].centre - white[0].centre)
        found["black from white"] = round(way / (math.pi / 2)) % 4
    return found


def of_a_group(figures):
    if len(figures) < 3:
        return {}
    a, b = max(
        combinations([f.centre for f in figures], 2), key=lambda ends: abs(ends[0] - ends[1])
    )
    return {"in line": all(abs(cross(b - a, f.centre - a)) < abs(b - a) for f in figures)}


def of_surroundings(outer, others):
    if outer.area < 3 * others[0].area:
        return {}
    if len(others) > 2 and all(
        abs(abs(f.centre - outer.centre) - outer.radius) < 1 for f in others
    ):
        beads = sorted(others, key=lambda f: cmath.phase(f.centre - outer.centre))
        fills = [bead.fill for bead in beads]
        alternate = all(a != b for a, b in pairwise(fills + fills[:1]))
        return {"alternate": alternate, "order": _least_rotation(fills)}
    near = [f for f in others if abs(f.centre - outer.centre) < outer.radius]
    inside = sum(outer.surrounds(f.centre) for f in near)
    found = {"inside": inside, "outside": len(others) - inside}
    return found | {"one inside for each side": inside == outer.corners}


def of_a_pair(large, small):
    found = {"same size": large.area < 1.02 * small.area}
    if large.corners == small.corners == 32:
        apart = abs(large.centre - small.centre)
        gap = apart - large.radius - small.radius
        nested = apart + small.radius < large.radius
        found["contact"] = "in" if nested else "over" if gap < -1 else "off" if gap > 1 else "on"
    return found


def of_lines(lines):
    angles = [abs(cmath.phase(((b - a) / (d - c)) ** 2)) / 2 for (a, b), (c, d) in pairwise(lines)]
    crossings = sum(
        cross(b - a, c - a) * cross(b - a, d - a) < -1 > cross(d - c, a - c) * cross(d - c, b - c)
        for (a, b), (c, d) in combinations(lines, 2)
    )
    found = {"crossings": crossings, "parallel": max(angles) < 0.03}
    return found | {"right angles": min(angles) > math.pi / 2 - 0.03}


def of_a_line_with(figures, a, b):
    along = {f: (f.centre - a) / (b - a) for f in figures}
    on_line = [f for f in figures if abs(along[f].imag * (b - a)) < 1]
    heads = [f for f in on_line if f.corners == 3 and abs(f.centre - b) < f.radius]
    if not heads:
        return {"through a centre": bool(on_line), "halved": abs(along[figures[0]] - 0.5) < 0.02}
    targets = [f for f in on_line if f not in heads and along[f].real > 1]
    return {"aimed": bool(targets), "corners of target": targets[0].corners if targets else 0}
