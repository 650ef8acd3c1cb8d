"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from humanpar.errors import Invalid

T = TypeVar("T")

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Invalid(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error


def read_with(parse: Callable[[bytes], T], path: Path) -> T:
    """Parse a file, naming it in any error."""
    content = read_file(path)
    try:
        return parse(content)
    except Invalid as error:
        raise error.at(str(path)) from error


def decode(content: bytes) -> str:
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Invalid("It is not text in a known encoding.", "Save it as UTF-8.")
