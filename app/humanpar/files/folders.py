"""A folder of files, whether it lies on disk, in a ZIP or in an upload."""

import os
import posixpath
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

from humanpar.errors import Invalid
from humanpar.files.archives import is_litter
from humanpar.files.text import read_file

T = TypeVar("T")


@dataclass(frozen=True)
class File:
    """`name` is what messages call it."""

    name: str
    read: Callable[[], bytes] = field(repr=False, compare=False)

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(str(path), partial(read_file, path))

    @classmethod
    def of(cls, name: str, content: bytes) -> "File":
        return cls(name, lambda: content)

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    def parsed(self, parse: Callable[[bytes], T]) -> T:
        content = self.read()
        try:
            return parse(content)
        except Invalid as error:
            raise error.at(self.name) from error


class Folder:
    """Paths within it have forward slashes. `name` is its own, and `place` is for messages."""

    def __init__(self, name: str, place: str, listing: Callable[[str], list[File]]) -> None:
        self.name, self.place, self._listing = name, place, listing
        self._by_name: dict[str, dict[str, File]] = {}

    @classmethod
    def at(cls, path: Path) -> "Folder":
        return cls(path.resolve().name, str(path), partial(_on_disk, path))

    @classmethod
    def of(cls, files: Mapping[str, bytes], name: str = "study") -> "Folder":
        within: dict[str, list[File]] = {}
        for path in sorted(files):
            within.setdefault(_plain(posixpath.dirname(path)), []).append(
                File.of(path, files[path])
            )
        return cls(name, name, lambda inner: within.get(_plain(inner), []))

    def files(self, inner: str = "") -> list[File]:
        """Those that lie directly in it, or in one of its folders."""
        return self._listing(inner)

    def file(self, path: str) -> File | None:
        """As on Windows and macOS, a name is found whatever its capitals."""
        inner, name = posixpath.split(posixpath.normpath(path.replace("\\", "/")))
        if inner not in self._by_name:
            files = self.files(inner)
            loose = {_plain(file.path.name): file for file in files}
            self._by_name[inner] = loose | {file.path.name: file for file in files}
        return self._by_name[inner].get(name) or self._by_name[inner].get(_plain(name))

    def with_file(self, path: str, content: bytes) -> "Folder":
        """The folder as it would be, were this file written into it."""
        inner, name = posixpath.split(path)

        def listing(asked: str) -> list[File]:
            if asked != inner:
                return self.files(asked)
            others = [file for file in self.files(asked) if file.path.name != name]
            return [*others, File.of(path, content)]

        return Folder(self.name, self.place, listing)


def _on_disk(root: Path, inner: str) -> list[File]:
    # A folder may come from a stranger, and must not pull in files from outside itself.
    top = root.resolve()
    try:
        paths = sorted((root / inner).iterdir())
    except (OSError, ValueError) as error:
        if inner:
            return []
        raise Invalid(
            f"{root} cannot be read as a folder: {getattr(error, 'strerror', error)}.",
            "Check the path.",
        ) from error
    return [
        File.at(path)
        for path in paths
        if not is_litter(path.name)
        and os.path.isfile(path)  # noqa: PTH113
        and (not inner or Path(os.path.realpath(path)).is_relative_to(top))
    ]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
