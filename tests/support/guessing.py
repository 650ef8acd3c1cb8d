"""Ways to pick an option without reading the question."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from humanpar.generators.drawing.blocks import LABELS, Options, PictureOptions
from humanpar.generators.drawing.pages import paint
from humanpar.generators.drawing.shapes import placed


def options_of(draft):
    """Words or pictures. Where the letters are inside a drawing, the rubric's names for them."""
    shown = [b.options for b in draft.blocks if isinstance(b, Options | PictureOptions)]
    return shown[0] if shown else tuple(draft.rubric.options.values())


@cache
def _pixels(picture):
    return 1 - np.asarray(paint(placed(picture.shapes, scale=0.64), 64, 64)) / 255


def _extent(pixels):
    rows, columns = np.nonzero(pixels > 0.2)
    return np.ptp(rows) * np.ptp(columns) if len(rows) else 0


def measures(options):
    """Each is a number for each option. A guesser takes the highest, or the lowest."""
    places = {f"place {label}": [n == place for n in range(len(options))]
              for place, label in enumerate(LABELS[: len(options)])}  # fmt: skip
    if isinstance(options[0], str):
        words = [set(option.lower().split()) for option in options]
        return places | {
            "length": [len(option) for option in options],
            "alphabetical order": [sorted(options).index(option) for option in options],
            "words shared": [sum(len(a & b) for b in words if b is not a) for a in words],
        }
    pixels = [_pixels(option) for option in options]
    return places | {
        "ink": [round(each.sum()) for each in pixels],
        "size": [_extent(each) for each in pixels],
        "strokes": [len(option.shapes) for option in options],
        "unlikeness": [round(sum(np.abs(a - b).sum() for b in pixels)) for a in pixels],
    }


def _credit(values, right):
    """Of picking the highest, with ties broken by lot: what it won, and its variance by chance."""
    best = [n for n, value in enumerate(values) if value == max(values)]
    share, chance = 1 / len(best), 1 / len(values)
    return (right in best) * share - chance, chance * share - chance**2


def edges(drafts):
    """How many standard errors above chance each guesser scores.

    One of them learns, from the drafts before, how often each option has been right.
    """
    totals, shown, won = defaultdict(lambda: np.zeros(2)), Counter(), Counter()
    for draft in drafts:
        options, right = options_of(draft), LABELS.index(draft.rubric.answer)
        names = list(draft.rubric.options.values())
        record = [(won[name] + 1) / (shown[name] + len(names)) for name in names]
        for measure, values in (measures(options) | {"record": record}).items():
            totals[f"most {measure}"] += _credit(values, right)
            totals[f"least {measure}"] += _credit([-float(value) for value in values], right)
        shown.update(names)
        won[names[right]] += 1
    return {way: gain / max(variance, 1e-9) ** 0.5 for way, (gain, variance) in totals.items()}
