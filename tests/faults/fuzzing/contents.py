"""Uploaded tables and YAML with one troublesome value in them, wherever that value appears."""

import re
from dataclasses import replace

from tests.faults.fuzzing.drafts import File
from tests.faults.fuzzing.trouble import GROWS, LONG

_NUMBERS = ["nan", "1e400", "1e-320", str(2**31), str(2**63), "-1"]


def troubled_contents(plain):
    for field, value in (plain.body or {}).items():
        if isinstance(value, list) and all(isinstance(each, File) for each in value):
            for note, files in _changed(value):
                yield replace(plain, body=plain.body | {field: files}, note=note)


def _changed(files):
    for value, is_yaml in dict.fromkeys(each for file in files for each in _values_in(file)):
        texts = ["a\0b", GROWS * 40, LONG[:200], LONG[:3000]]
        texts += ['"a\\0b"', '"a\\ud800"'] if is_yaml else []
        whole = re.compile(rb"(?m)(?<![^\s,\[])%s(?=[,\]]|\r?$)" % re.escape(value))
        for trouble in _NUMBERS if re.fullmatch(rb"[\d.]+", value) else texts:
            new = trouble.encode().replace(b"\\", b"\\\\")
            changed = [File(name, whole.sub(new, content)) for name, content in files]
            yield f"{value.decode()!r} as {trouble[:20]!a}", changed


def _values_in(file):
    if file.name.endswith(".csv"):
        return [(cell, False) for cell in file.content.splitlines()[1].split(b",") if cell]
    if file.name.endswith(".yaml"):
        return [(each, True) for each in re.findall(rb"(?m)^ *\w+: \[?([^,\n]+)", file.content)]
    return []
