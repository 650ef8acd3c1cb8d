"""Rules that a set of examples may happen to follow, though nobody meant them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from humanpar.generators.drawing.shapes import Picture, Stroke

Fact = tuple[object, ...]

# A reader may well overlook one picture that does not fit.
_EXCEPTIONS = 1


@dataclass(frozen=True)
class _Figure:
    corners: int
    fill: int | None
    x: float
    y: float
    size: float


def misleads(left: Sequence[Picture], right: Sequence[Picture], new: dict[Picture, bool]) -> bool:
    """Whether some fact divides the examples, and yet puts a new picture on the wrong side."""
    lean = Counter(fact for picture in left for fact in _facts(picture))
    lean.subtract(fact for picture in right for fact in _facts(picture))
    dividing = [(fact, n > 0) for fact, n in lean.items() if abs(n) >= len(left) - _EXCEPTIONS]
    judged = [(_facts(picture), belongs) for picture, belongs in new.items()]
    return any(
        ((fact in facts) == leftward) != belongs
        for fact, leftward in dividing
        for facts, belongs in judged
    )


def _facts(picture: Picture) -> set[Fact]:
    figures = [_figure(s) for s in picture.shapes if isinstance(s, Stroke) and s.closed]
    facts: set[Fact] = set()
    for role, figure in _roles(figures):
        facts |= {(role, "corners", figure.corners), (role, "fill", figure.fill)}
    for trait in ("corners", "fill"):
        counts = Counter(getattr(figure, trait) for figure in figures)
        facts |= {(trait, value, count) for value, count in counts.items()}
        facts |= {(trait, "kinds", len(counts))}
    return facts


def _roles(figures: Sequence[_Figure]) -> Iterator[tuple[object, _Figure]]:
    for measure in ("x", "y", "size") if figures else ():
        ranked = sorted(figures, key=lambda figure: getattr(figure, measure))
        yield from (((measure, end), ranked[end]) for end in (0, -1))
    for figure in figures:
        yield from (("any", figure), (figure.fill, figure))


def _figure(stroke: Stroke) -> _Figure:
    xs, ys = zip(*stroke.points, strict=True)
    size = (max(xs) - min(xs)) * (max(ys) - min(ys))
    return _Figure(len(xs), stroke.fill, sum(xs) / len(xs), sum(ys) / len(ys), size)
