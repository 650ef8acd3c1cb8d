import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont


@cache
def canary_page() -> bytes:
    """A public question, sent first, so that a broken endpoint spends no undisclosed one."""
    page = Image.new("RGB", (640, 400), "white")
    font = ImageFont.load_default(48)
    ImageDraw.Draw(page).text((320, 200), "What is 2 + 3?", fill="black", font=font, anchor="mm")
    png = io.BytesIO()
    page.save(png, "PNG")
    return png.getvalue()
