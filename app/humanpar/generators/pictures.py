"""Pictures made of plain shapes, described as data and drawn into a square cell."""

import math
from dataclasses import dataclass

from PIL.ImageDraw import ImageDraw

INK = 0
PAPER = 255

Point = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    """One shape. Place and radius are shares of the cell's side; `turn` is clockwise degrees."""

    shape: str
    x: float = 0.5
    y: float = 0.5
    radius: float = 0.34
    turn: int = 0
    filled: bool = False


@dataclass(frozen=True)
class Picture:
    """The name is for the rubric. It never appears on the page."""

    name: str
    marks: tuple[Mark, ...]


def _ring(corners: int, start: float = 0, radii: tuple[float, ...] = (1,)) -> list[Point]:
    angles = [math.radians(start + 360 * i / corners) for i in range(corners)]
    return [
        (radii[i % len(radii)] * math.sin(angle), -radii[i % len(radii)] * math.cos(angle))
        for i, angle in enumerate(angles)
    ]


OUTLINES: dict[str, list[Point]] = {
    "circle": _ring(72, radii=(0.92,)),
    "triangle": [(x, y + 0.22) for x, y in _ring(3, radii=(1.15,))],
    "square": _ring(4, 45, (1.15,)),
    "pentagon": _ring(5),
    "hexagon": _ring(6),
    "heptagon": _ring(7),
    "octagon": _ring(8, 22.5),
    "star": _ring(10, radii=(1.1, 0.48)),
    "arrow": [(0, -1), (0.55, -0.2), (0.18, -0.2), (0.18, 1), (-0.18, 1), (-0.18, -0.2),
              (-0.55, -0.2)],
    "line": [(0, -1), (0, 1)],
}  # fmt: skip


def draw_picture(pen: ImageDraw, picture: Picture, corner: Point, side: float) -> None:
    width = round(side / 32)
    for mark in picture.marks:
        points = [(corner[0] + x * side, corner[1] + y * side) for x, y in _placed(mark)]
        if mark.filled:
            pen.polygon(points, fill=INK)
        else:
            # Going one edge past the start gives the first corner a joint like the others.
            pen.line([*points, *points[:2]], fill=INK, width=width, joint="curve")


def _placed(mark: Mark) -> list[Point]:
    cos = mark.radius * math.cos(math.radians(mark.turn))
    sin = mark.radius * math.sin(math.radians(mark.turn))
    return [
        (mark.x + x * cos - y * sin, mark.y + x * sin + y * cos) for x, y in OUTLINES[mark.shape]
    ]
