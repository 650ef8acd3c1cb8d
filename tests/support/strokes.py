"""Reading a hand-drawn question from its lines alone, as they were before the hand wobbled."""

import re
from dataclasses import dataclass

import numpy as np

from humanpar.generators.drawing.blocks import LABELS, Drawing, Grid, Options, PictureOptions
from humanpar.generators.drawing.shapes import Label, Stroke
from humanpar.protocol.rubrics import ChoiceRubric
from tests.support.drafts import blocks_of, drafts_of, words


@dataclass(eq=False)
class Mark:
    z: np.ndarray
    stroke: Stroke

    def __getattr__(self, name):
        return getattr(self.stroke, name)

    def __len__(self):
        return len(self.z)

    @property
    def middle(self):
        return complex(self.z.mean())

    @property
    def radius(self):
        return abs(self.z - self.middle).max()

    @property
    def round(self):
        return self.closed and len(self) > 20 and np.ptp(abs(self.z - self.middle)) < 1e-6

    @property
    def edges(self):
        return (self.z, np.roll(self.z, -1)) if self.closed else (self.z[:-1], self.z[1:])

    @property
    def bends(self):
        """In degrees, clockwise."""
        runs = np.subtract(*self.edges[::-1])
        pairs = (np.roll(runs, -1), runs) if self.closed else (runs[1:], runs[:-1])
        return np.angle(np.divide(*pairs), deg=True)

    def holds(self, points):
        offsets = [end - np.asarray(points)[..., None] + 1e-7 + 2e-7j for end in self.edges]
        return abs(np.angle(offsets[1] / offsets[0]).sum(axis=-1)) > 3

    def gap(self, points):
        a, b = self.edges
        points = np.asarray(points)[..., None]
        return abs(a + (b - a) * ((points - a) / (b - a)).real.clip(0, 1) - points).min(axis=-1)

    def along(self, count):
        a, b = self.edges
        shares = (np.arange(count) + 0.5) / count
        return (a[:, None] + (b - a)[:, None] * shares).ravel()

    def shape(self):
        """Its name, by its corners."""
        sharp = [bend for bend in self.bends if abs(bend) > 40]
        if len(sharp) == 2:
            return "heart" if sharp[0] * sharp[1] < 0 else "moon"
        return {0: "circle", 3: "triangle", 4: "square", 7: "arrow", 10: "star", 12: "cross"}[
            len(sharp)
        ]


class Figure:
    def __init__(self, shapes):
        strokes = [shape for shape in shapes if isinstance(shape, Stroke)]
        self.marks = [Mark(np.array(each.points, float) @ [1, 1j], each) for each in strokes]
        self.labels = {s.text: complex(s.x, s.y) for s in shapes if isinstance(s, Label)}
        self.letters = {text: at for text, at in self.labels.items() if text in list(LABELS)}

    def having(self, corners=None, **traits):
        return [
            mark
            for mark in self.marks
            if corners in (None, len(mark))
            and all(getattr(mark, k) == v for k, v in traits.items())
        ]

    def one(self, corners=None, **traits):
        (mark,) = self.having(corners, **traits)
        return mark

    def letter_by(self, at):
        return min(self.letters, key=lambda letter: abs(self.letters[letter] - at))


class Page:
    def __init__(self, draft):
        self.text = words(draft)
        self.pictures = [block.picture.drawn for block in blocks_of(draft, Drawing)]
        cells = [cell for grid in blocks_of(draft, Grid) for row in grid.rows for cell in row]
        self.pictures += [cell.drawn for cell in cells if not isinstance(cell, str)]
        self.figures = [Figure(picture.shapes) for picture in self.pictures]
        self.figure = self.figures[0]
        shown = [o for b in blocks_of(draft, Options | PictureOptions) for o in b.options]
        read = [each if isinstance(each, str) else Figure(each.drawn.shapes) for each in shown]
        self.options = dict(zip(LABELS, read, strict=False))

    def says(self, pattern):
        return re.search(pattern, self.text).group(1)

    def options_that(self, fit):
        return [letter for letter, option in self.options.items() if fit(option)]

    def letters_that(self, fit):
        return [letter for letter, at in self.figure.letters.items() if fit(at)]


def winners(scores, lead):
    """The best, and any that it does not beat by that factor."""
    return [name for name, score in scores.items() if score * lead > max(scores.values())]


def same_points(one, other, within=0.01):
    gaps = abs(np.asarray(one)[:, None] - np.asarray(other))
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < within


def check(template, solver, seeds):
    """A solver lists every answer that it finds right."""
    for draft in drafts_of(template, seeds):
        page = Page(draft)
        assert solver(page) == [draft.rubric.answer], page.text
        if isinstance(draft.rubric, ChoiceRubric) and page.figure.letters:
            assert sorted(page.figure.letters) == list(draft.rubric.options)
