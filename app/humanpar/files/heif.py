"""The container of HEIC and AVIF. Its library is loaded only when such a file comes."""

import io
import re
from typing import Any

from PIL import Image

from humanpar.files.colours import CodePoints

_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs"}
_MOST_BRANDS = 32
_TURN = re.compile(rb"\0\0\0\x09(?:irot|imir)")


def is_heic(content: bytes) -> bool:
    if content[4:8] != b"ftyp":
        return False
    end = min(int.from_bytes(content[:4]), 4 * _MOST_BRANDS)
    return any(content[start : start + 4] in _HEIC_BRANDS for start in range(8, end, 4))


def open_heic(content: bytes) -> Image.Image:
    """It comes turned as its container says, and with its EXIF orientation cleared."""
    from pi_heif import HeifImageFile

    image: Image.Image = HeifImageFile(io.BytesIO(content))
    return image


def turn_left_to_exif(image: Image.Image, content: bytes) -> int:
    """A phone says it twice, and it has been done. Some converters say it only in EXIF."""
    return 1 if _TURN.search(content) else image.info.get("original_orientation") or 1


def code_points(content: bytes) -> CodePoints | None:
    """Pillow decodes AVIF but does not pass these on."""
    import pi_heif

    try:
        said: Any = pi_heif.open_heif(content).info.get("nclx_profile")
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError, IndexError):
        return None
    return CodePoints(said["color_primaries"], said["transfer_characteristics"]) if said else None
