"""A page as a column of blocks, and how each block is drawn."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from PIL import Image, ImageFont
from PIL.ImageDraw import ImageDraw

from humanpar.generators.pictures import INK, PAPER, Picture, draw_picture

# Pillow does not smooth shapes, so a page is drawn large and then reduced. The lengths below
# are in those larger units: the finished page is 900 wide and at least 600 high.
SCALE = 2
WIDTH = 1800
HEIGHT = 1200
MARGIN = 100
COLUMN = WIDTH - 2 * MARGIN
GAP = 60
TYPE_SIZE = 92
LEADING = 1.32
OPTION_SIDE = 276
FRAME_GREY = 136
GREY_STEP = 17

LABELS = "ABCD"
PLUS, MINUS, TIMES, DIVIDED = "+", "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}", "\N{DIVISION SIGN}"


class Block(Protocol):
    @property
    def height(self) -> float: ...

    def draw(self, pen: ImageDraw, top: float) -> None: ...


@dataclass(frozen=True)
class Text:
    """Text, wrapped to the page and broken at each newline."""

    text: str
    size: int = TYPE_SIZE

    @property
    def height(self) -> float:
        return len(self._lines()) * self.size * LEADING

    def draw(self, pen: ImageDraw, top: float) -> None:
        for row, line in enumerate(self._lines()):
            pen.text((MARGIN, top + row * self.size * LEADING), line, INK, _font(self.size))

    def _lines(self) -> list[str]:
        return [line for paragraph in self.text.splitlines() for line in self._wrapped(paragraph)]

    def _wrapped(self, paragraph: str) -> list[str]:
        lines: list[str] = []
        for word in paragraph.split():
            if lines and _font(self.size).getlength(f"{lines[-1]} {word}") <= COLUMN:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


@dataclass(frozen=True)
class Display:
    """One centred line, such as a sum or a series. It shrinks to fit, and never wraps."""

    text: str
    size: int = 150

    @property
    def height(self) -> float:
        return self.size * LEADING

    def draw(self, pen: ImageDraw, top: float) -> None:
        size = min(self.size, int(self.size * COLUMN / self._width(self.size)))
        left, middle = (WIDTH - self._width(size)) / 2, top + self.height / 2
        for character in self.text:
            advance = _advance(character, size)
            if character in _SIGNS:
                _draw_sign(pen, character, left + advance / 2, middle, size)
            else:
                pen.text((left, middle), character, INK, _font(size), anchor="lm")
            left += advance

    def _width(self, size: int) -> float:
        return sum(_advance(character, size) for character in self.text)


@dataclass(frozen=True)
class Options:
    """Lettered options in words, one to a line."""

    options: tuple[str, ...]

    @property
    def height(self) -> float:
        return len(self.options) * TYPE_SIZE * LEADING

    def draw(self, pen: ImageDraw, top: float) -> None:
        for row, (label, option) in enumerate(zip(LABELS, self.options, strict=True)):
            y = top + row * TYPE_SIZE * LEADING
            pen.text((MARGIN + 60, y), f"{label})", INK, _font(TYPE_SIZE))
            pen.text((MARGIN + 195, y), option, INK, _font(TYPE_SIZE))


@dataclass(frozen=True)
class Grid:
    """Rows of framed pictures. None is the missing one, and a string is a word between two."""

    rows: tuple[tuple[Picture | str | None, ...], ...]

    @property
    def height(self) -> float:
        return len(self.rows) * self._pitch()

    def draw(self, pen: ImageDraw, top: float) -> None:
        pitch = self._pitch()
        side = pitch * 0.92
        for row, cells in enumerate(self.rows):
            for column, cell in enumerate(cells):
                left = (WIDTH - len(cells) * pitch + pitch - side) / 2 + column * pitch
                _draw_cell(pen, cell, left, top + row * pitch, side)

    def _pitch(self) -> float:
        return min(300 if len(self.rows) == 1 else 240, COLUMN / max(map(len, self.rows)))


@dataclass(frozen=True)
class PictureOptions:
    """Lettered pictures in a row."""

    options: tuple[Picture, ...]

    @property
    def height(self) -> float:
        return OPTION_SIDE + TYPE_SIZE * LEADING

    def draw(self, pen: ImageDraw, top: float) -> None:
        pitch = COLUMN / len(self.options)
        for column, (label, option) in enumerate(zip(LABELS, self.options, strict=True)):
            centre = MARGIN + (column + 0.5) * pitch
            _draw_cell(pen, option, centre - OPTION_SIDE / 2, top, OPTION_SIDE)
            pen.text((centre, top + OPTION_SIDE + 10), label, INK, _font(TYPE_SIZE), anchor="ma")


def render(blocks: Sequence[Block]) -> bytes:
    """The blocks, centred from top to bottom, as a PNG. The page grows rather than clip them."""
    needed = sum(block.height for block in blocks) + GAP * (len(blocks) - 1)
    height = max(HEIGHT, round(needed) + 2 * GAP)
    image = Image.new("L", (WIDTH, height), PAPER)
    pen, top = ImageDraw(image), (height - needed) / 2
    for block in blocks:
        block.draw(pen, top)
        top += block.height + GAP
    # Sixteen greys look as smooth as 256, and compress better.
    page = image.reduce(SCALE).point(lambda grey: round(grey / GREY_STEP) * GREY_STEP)
    png = io.BytesIO()
    page.save(png, "PNG")
    return png.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


# The built-in font lacks most of these signs, so all four are drawn, to match one another.
_SIGNS: dict[str, list[tuple[float, float, float, float]]] = {
    PLUS: [(-1, 0, 1, 0), (0, -1, 0, 1)],
    MINUS: [(-1, 0, 1, 0)],
    TIMES: [(-0.8, -0.8, 0.8, 0.8), (-0.8, 0.8, 0.8, -0.8)],
    DIVIDED: [(-1, 0, 1, 0)],
}


def _advance(character: str, size: int) -> float:
    return 0.6 * size if character in _SIGNS else _font(size).getlength(character)


def _draw_sign(pen: ImageDraw, sign: str, x: float, y: float, size: int) -> None:
    arm, y = size * 0.25, y + size * 0.04
    for x0, y0, x1, y1 in _SIGNS[sign]:
        pen.line((x + x0 * arm, y + y0 * arm, x + x1 * arm, y + y1 * arm), INK, round(size / 14))
    if sign == DIVIDED:
        for side in (-1, 1):
            pen.circle((x, y + side * arm * 0.85), size / 16, fill=INK)


def _draw_cell(
    pen: ImageDraw, cell: Picture | str | None, left: float, top: float, side: float
) -> None:
    centre = (left + side / 2, top + side / 2)
    if isinstance(cell, str):
        pen.text(centre, cell, INK, _font(round(side / 3)), anchor="mm")
        return
    pen.rounded_rectangle((left, top, left + side, top + side), 16, outline=FRAME_GREY, width=4)
    if cell is None:
        pen.text(centre, "?", INK, _font(round(side / 2)), anchor="mm")
    else:
        draw_picture(pen, cell, (left, top), side)
