"""The files in a ZIP, without the litter that operating systems add. Nothing is written to disk."""

import io
import unicodedata
import zipfile
import zlib
from contextlib import suppress

from humanpar.errors import Invalid, TooLarge

MAX_FILES = 5000
MAX_EXPANDED_BYTES = 500_000_000

# Litter can treble the count, and is known for litter only once the whole listing is in memory.
_MAX_ENTRIES = 4 * MAX_FILES
_ENTRY_SIGNATURE = b"PK\x01\x02"
_LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
# zipfile raises the last of these for a version or compression method that it cannot read.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_SPLIT_IT = "Split it into smaller archives."


def read_archive(content: bytes) -> dict[str, bytes]:
    """Each file's content, by its path with forward slashes."""
    if content.count(_ENTRY_SIGNATURE) > _MAX_ENTRIES:
        raise _too_many_files()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except DAMAGE as error:
        raise Invalid(
            "It is not a ZIP archive, or is cut short.", "Zip the files again."
        ) from error
    with archive:
        entries = entries_of(archive)
        if len(entries) > MAX_FILES:
            raise _too_many_files()
        if sum(entry.file_size for entry in entries.values()) > MAX_EXPANDED_BYTES:
            raise TooLarge(f"The archive expands past {MAX_EXPANDED_BYTES // 10**6} MB.", _SPLIT_IT)
        return {path: _read(archive, entry, path) for path, entry in entries.items()}


def entries_of(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        name = _name(entry)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts:
            raise Invalid(f"{name} lies outside the archive.", "Zip the folder that holds it.")
        if not parts or name.endswith("/") or any(map(is_litter, parts)):
            continue
        path = "/".join(parts)
        if entries.setdefault(path, entry) is not entry:
            raise Invalid(f"The archive holds {path} twice.", "Zip the files again, each once.")
    return entries


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def is_litter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.endswith("~") or part.casefold() in _LITTER


def require_readable(entry: zipfile.ZipInfo, path: str) -> None:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise Invalid(f"{path} is encrypted.", "Zip the files again without a password.")
    # Python cannot bound the expansion of the other methods.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Invalid(f"{path} has an unusual compression.", "Zip the files again with Deflate.")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str) -> bytes:
    require_readable(entry, path)
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # An unsized read would trust a false header.
    except DAMAGE as error:
        raise Invalid(f"{path} is damaged in the archive.", "Zip the files again.") from error


def _too_many_files() -> TooLarge:
    return TooLarge(f"The archive holds more than {MAX_FILES:,} files.", _SPLIT_IT)
