"""A request before it is sent. It is encoded here, since clients refuse what is worth sending."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

JSON, MULTIPART = "application/json", "multipart/form-data"
FORM = f"{MULTIPART}; boundary=between-the-parts"
# Stands for an id of whatever kind its field takes.
REAL = "<a real id>"
# Stands for plain words that have not been sent before, since some names must be unique.
FRESH = "<fresh words>"


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Draft:
    """`damage` is given the encoded body, and returns what is sent instead."""

    path: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    body: object = None
    media_type: str | None = None
    damage: object = field(default=None, repr=False)
    note: str = ""

    def target(self, template):
        path = template.format(**{name: _quoted(each) for name, each in self.path.items()})
        query = "&".join(f"{_quoted(name)}={_quoted(each)}" for name, each in _pairs(self.query))
        return f"{path}?{query}" if query else path

    def all_headers(self):
        kind = {None: {}, MULTIPART: {"Content-Type": FORM}}
        headers = kind.get(self.media_type, {"Content-Type": self.media_type}) | self.headers
        return {name: _bytes(value).strip() for name, value in headers.items()}

    def content(self):
        if self.media_type is None:
            return b""
        if self.media_type == MULTIPART and isinstance(self.body, dict):
            parts = [_part(name, each) for name, each in _pairs(self.body)]
            content = b"".join([*parts, b"--between-the-parts--\r\n"])
        else:
            content = json.dumps(self.body, default=repr).encode()
        return self.damage(content) if self.damage else content


def rewritten(value, rewrite, name=""):
    """A copy in which each leaf is `rewrite(name, leaf)`, given the name of its nearest field."""
    if isinstance(value, dict):
        return {key: rewritten(each, rewrite, key) for key, each in value.items()}
    if isinstance(value, list):
        return [rewritten(each, rewrite, name) for each in value]
    return rewrite(name, value)


def _pairs(fields):
    for name, value in fields.items():
        for each in value if isinstance(value, list) else [value]:
            if each is not None:
                yield name, each


def _bytes(value):
    return (value if isinstance(value, str) else json.dumps(value, default=repr)).encode(
        errors="surrogatepass"
    )


def _quoted(value):
    return quote(_bytes(value), safe="")


def _part(name, value):
    head = b'--between-the-parts\r\nContent-Disposition: form-data; name="%s"' % _bytes(name)
    if isinstance(value, File):
        return b'%s; filename="%s"\r\n\r\n%s\r\n' % (head, _bytes(value.name), value.content)
    return b"%s\r\n\r\n%s\r\n" % (head, _bytes(value))
