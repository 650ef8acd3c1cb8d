"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from humanpar.errors import Invalid, TooLarge

T = TypeVar("T")

MAX_FILE_BYTES = 500_000_000

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CODE_PAGES = (
    "cp1252",
    *(f"cp{number}" for number in (*range(1253, 1259), 1250, 1251, 874, 932, 949)),
    *("gb18030", "big5", "mac-roman"),
)
# No code page uses these bytes within a character, so a phrase between them is whole.
_PHRASE = re.compile(rb'[^\x00-\x1f,;".:]+')
_WESTERN, _HEAD_START = "Windows-1252", 0.04
# Where Western has these Icelandic letters, Turkish has its commonest.
_RARE_IN_WESTERN = re.compile(rb"[\xf0\xfd\xfe]")
_START = 4096
_CHUNK = 1 << 20
_PHRASES = 500


@dataclass(frozen=True)
class Encoding:
    """A code page is a guess, so it comes with an `example` for a person to check."""

    name: str
    example: str | None = None


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            if size := path.stat().st_size:
                content = file.read() if size <= MAX_FILE_BYTES else b""
            else:
                content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Invalid(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error
    if max(size, len(content)) > MAX_FILE_BYTES:
        raise TooLarge(
            f"{path} is larger than {MAX_FILE_BYTES // 10**6} MB.",
            "Check that it is the right file, or split it.",
        )
    return content


def read_with(parse: Callable[[bytes], T], path: Path) -> T:
    """Parse a file, naming it in any error."""
    content = read_file(path)
    try:
        return parse(content)
    except Invalid as error:
        raise error.at(str(path)) from error


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content).name)


def encoding_of(content: bytes) -> Encoding:
    """One in which all of the content can be read."""
    if marked := [name for mark, name in _MARKS if content.startswith(mark)]:
        encoding = Encoding(marked[0])
    elif content.count(b"\0", 0, _START) * 5 > min(len(content), _START):
        encoding = Encoding(_detected(content[:_START], ("utf-16-le", "utf-16-be")))
    elif b"\0" in content:
        raise _has_nul(content)
    elif _is_text(content, "utf-8"):
        return Encoding("utf-8")
    else:
        encoding = _code_page(content)
    if _is_text(content, encoding.name):
        return encoding
    if encoding.name == "utf-8-sig" and b"\0" not in content:
        raise _mixed(content)
    raise Invalid("It is not text in a known encoding.", "Save it as UTF-8.")


def _code_page(content: bytes) -> Encoding:
    """Only the phrases beyond ASCII are judged: a table's ids and numbers would drown them out."""
    lines = (line for line in io.BytesIO(content) if not line.isascii())
    found = (m[0] for line in lines for m in _PHRASE.finditer(line) if not m[0].isascii())
    phrases = list(dict.fromkeys(islice(found, 20 * _PHRASES)))[:_PHRASES]
    if 2 * sum(_is_text(phrase, "utf-8") for phrase in phrases) >= len(phrases) > 0:
        raise _mixed(content)
    name = _detected(b" ".join(phrases), _CODE_PAGES)
    return Encoding(name, _example(b"".join(phrases[:1]).decode(name, "ignore")))


def _example(phrase: str) -> str:
    first = next((place for place, letter in enumerate(phrase) if not letter.isascii()), 0)
    return phrase[max(first - 20, 0) : first + 40].strip()


def _detected(sample: bytes, among: tuple[str, ...]) -> str:
    import chardet

    ranked = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=among, no_match_encoding=among[0]
    )
    # A few accented letters fit several code pages, and the Western one is much the commonest.
    lead = 0 if _RARE_IN_WESTERN.search(sample) else _HEAD_START
    best = max(ranked, key=lambda each: each["confidence"] + lead * (each["encoding"] == _WESTERN))
    return best["encoding"] or "utf-8"


def _is_text(content: bytes, encoding: str) -> bool:
    chunks = iter(partial(io.BytesIO(content).read, _CHUNK), b"")
    try:
        return not any("\0" in text for text in codecs.iterdecode(chunks, encoding))
    except UnicodeDecodeError:
        return False


def _has_nul(content: bytes) -> Invalid:
    line = content.count(b"\n", 0, content.index(b"\0")) + 1
    return Invalid(
        f"It is not text: line {line} has a NUL character.",
        "Check that it is the right file, or remove that character.",
    )


def _mixed(content: bytes) -> Invalid:
    lines = enumerate(io.BytesIO(content), start=1)
    line = next(n for n, line in lines if not line.isascii() and not _is_text(line, "utf-8"))
    return Invalid(
        f"Line {line} is not UTF-8, though other lines are.",
        "Type its accented letters again, and save it as UTF-8.",
    )
