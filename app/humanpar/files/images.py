"""Any ordinary raster image, as it would look upright on white paper."""

import io
import warnings
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from humanpar.errors import Invalid, TooLarge

MAX_BYTES = 200_000_000
MAX_PIXELS = 80_000_000
# Pillow warns only past our own limit, which is an error. Catching it per call is not thread-safe.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
_SAVE_AS = "Save it as PNG, JPEG, WebP, GIF, TIFF or BMP."
_PNG_DEPTH_OFFSET = 24
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    has_more_frames: bool


def read_image(content: bytes, enough: int) -> Picture:
    """8-bit sRGB. A JPEG may come smaller than it is, but with sides of at least `enough`."""
    if len(content) > MAX_BYTES:
        raise TooLarge(f"It is larger than {MAX_BYTES // 10**6} MB.", "Save a smaller copy.")
    try:
        return _read(content, enough)
    except (Invalid, MemoryError):
        raise
    except UnidentifiedImageError as error:
        raise _not_an_image(content) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_many_pixels() from error
    except Exception as error:  # Pillow's decoders raise a dozen kinds of error on damaged files.
        raise Invalid("The image is damaged or cut short.", "Save or copy it again.") from error


def _read(content: bytes, enough: int) -> Picture:
    with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
        if image.width * image.height > MAX_PIXELS:
            raise _too_many_pixels()
        # A camera's MPO holds previews and depth maps, not further pictures.
        has_more_frames = image.format != "MPO" and getattr(image, "is_animated", False)
        image.draft(None, (enough, enough))
        image.load()
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
        if image.format == "PNG" and "transparency" in image.info:
            _scale_transparent_colour(image, depth=content[_PNG_DEPTH_OFFSET])
        flat = _on_white(image)
    return Picture(flat if turn is None else flat.transpose(turn), has_more_frames)


def _scale_transparent_colour(image: Image.Image, depth: int) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but not the colour that stands for transparent."""
    clear, brightest = image.info["transparency"], 2**depth - 1
    if image.mode == "L" and clear <= brightest:
        image.info["transparency"] = clear * 255 // brightest
    elif image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(level >> 8 for level in clear)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        colour, alpha = _deep_grey(image)
    else:
        colour, alpha = _colour_and_alpha(image)
    colour = _in_srgb(colour, image.info.get("icc_profile"))
    if alpha is None:
        return colour
    paper = Image.new("RGB", image.size, "white")
    paper.paste(colour, mask=alpha)
    return paper


def _colour_and_alpha(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    if not image.has_transparency_data:
        return image, None
    image = image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    return image.convert(image.mode.removesuffix("A")), image.getchannel("A")


def _deep_grey(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """Pillow's own conversion clips at 255, which turns nearly every 16-bit grey white."""
    levels = np.asarray(image)
    grey = np.nan_to_num(levels.astype(np.float32), copy=False, posinf=0, neginf=0)
    white = 65535.0
    if not image.mode.startswith("I;16"):  # These have no fixed range: take the least that fits.
        peak = float(grey.max())
        white = next((top for top in (1.0, 255.0, 65535.0) if peak <= top), peak)
    grey *= 255 / white
    colour = Image.fromarray(grey.round(out=grey).clip(0, 255, out=grey).astype(np.uint8))
    clear = image.info.get("transparency")
    return colour, None if clear is None else Image.fromarray(levels != clear)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    if profile:
        # As in a browser, a profile that is broken or for another colour space is ignored.
        with suppress(ImageCms.PyCMSError, OSError):
            source, srgb = (
                ImageCms.ImageCmsProfile(io.BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
            )
            return ImageCms.buildTransform(source, srgb, image.mode, "RGB").apply(image)
    return image.convert("RGB")


def _too_many_pixels() -> TooLarge:
    return TooLarge(f"The image has over {MAX_PIXELS // 10**6} megapixels.", "Save a smaller copy.")


def _not_an_image(content: bytes) -> Invalid:
    if not content:
        return Invalid("The file is empty.", "Save or copy the image again.")
    if content.startswith(b"%PDF"):
        return Invalid("It is a PDF, not an image.", "Export each page as PNG.")
    if content[4:8] == b"ftyp":
        return Invalid("It is HEIC, AVIF or video, which cannot be read.", _SAVE_AS)
    if b"<svg" in content[:1000]:
        return Invalid("It is an SVG drawing, not a raster image.", "Export it as PNG.")
    return Invalid("It is not an image of a known type, or its start is damaged.", _SAVE_AS)
