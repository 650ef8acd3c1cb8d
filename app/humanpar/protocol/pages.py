"""An upload becomes a page once, and people and subjects all get those same bytes."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from PIL import Image, ImageStat

from humanpar.files.images import Picture, read_image

# Past either bound Anthropic's API shrinks an image unasked, and the subject would see less than
# people do. Within them even pure noise fits the tightest size limit known, 5 MB in base64.
MAX_SIDE = 1568
MAX_PATCHES = 1568
PATCH_SIDE = 28

_SMALLEST_LONG_SIDE = 200
_SMALLEST_SHORT_SIDE = 32
_SMALLEST_SHRUNK_SIDE = 300
_FAINTEST_MARK = 8


@dataclass(frozen=True)
class Page:
    png: bytes = field(repr=False)
    width: int
    height: int
    warnings: tuple[str, ...] = ()


def normalise(content: bytes) -> Page:
    picture = read_image(content, enough=MAX_SIDE)
    image = picture.image.resize(
        _fitted(*picture.image.size), Image.Resampling.LANCZOS, reducing_gap=3
    )
    image.info.clear()
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)  # Photographs shrink no further, in twice the time.
    return Page(png.getvalue(), *image.size, tuple(_warnings(image, picture)))


def _fitted(width: int, height: int) -> tuple[int, int]:
    longest = max(width, height)
    side = min(longest, MAX_SIDE)
    while True:
        size = max(round(width * side / longest), 1), max(round(height * side / longest), 1)
        if math.prod(math.ceil(length / PATCH_SIDE) for length in size) <= MAX_PATCHES:
            return size
        side -= 1


def _warnings(image: Image.Image, original: Picture) -> Iterator[str]:
    if all(high - low < _FAINTEST_MARK for low, high in ImageStat.Stat(image).extrema):
        yield "The page is blank. Check for white ink on a transparent background."
    if min(image.size) < min(_SMALLEST_SHRUNK_SIDE, min(original.image.size) / 2):
        yield (
            f"The image is so long that it shrinks to {image.width} x {image.height} pixels, which "
            "may be too small to read. Crop it, or lay it out nearer to a square."
        )
    elif max(image.size) < _SMALLEST_LONG_SIDE or min(image.size) < _SMALLEST_SHORT_SIDE:
        yield (
            f"The page is only {image.width} x {image.height} pixels, which may be too small to "
            "read. Use a larger image."
        )
    if original.has_more_frames:
        yield "The image has several frames and only the first is used. Upload each one alone."
