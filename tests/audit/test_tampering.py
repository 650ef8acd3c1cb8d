"""Without the key, nothing in a bundle can be changed, dropped or moved."""

import json
import zipfile
from random import Random

import pytest

from humanpar.audit import bundle as reading
from humanpar.protocol.merkle import leaf_hash
from tests.audit.forging import joined, zipped


def _changed(lines, index):
    return [*lines[:index], lines[index].replace(b'"time":"2', b'"time":"3'), *lines[index + 1 :]]


def _dropped(lines, index):
    return lines[:index] + lines[index + 1 :]


def _swapped(lines, index):
    return [*lines[: index - 1], lines[index], lines[index - 1], *lines[index + 1 :]]


def _repeated(lines, index):
    return lines[: index + 1] + lines[index:]


def _added(lines, index):
    return [*lines[:index], b'{"event":"trial.ended"}', *lines[index:]]


@pytest.mark.parametrize(
    ("tamper", "first", "cause"),
    [
        (_changed, 0, "Entry {index} was changed"),
        (_dropped, 0, "Entry {index} was dropped"),
        (_swapped, 1, "reordered: entry {before} comes after entry {index}"),
        (_repeated, 0, "Entry {index} is repeated"),
        (_added, 0, "never signed was added at position {index}"),
    ],
)
def test_tampering_with_any_one_entry_is_named(copy, verify, tamper, first, cause):
    assert len(copy.lines) > 100
    for index in range(first, len(copy.lines)):
        report = verify(copy.with_lines(tamper(copy.lines, index)))
        assert (report["status"], len(report["problems"])) == (1, 1), report["words"]
        assert cause.format(index=index, before=index - 1) in report["words"]
        assert report["claims"] == []


@pytest.mark.parametrize(
    ("tamper", "index", "cause"),
    [
        (_changed, 9, "an entry was changed, with leaves.txt"),
        (_dropped, 9, "Entry 9 is not in its place"),
        (_swapped, 9, "Entry 8 is not in its place"),
        (lambda lines, index: lines[:index], 9, "The ledger has 9 entries, but"),
    ],
)
def test_mending_the_leaves_to_match_does_not_help(copy, verify, tamper, index, cause):
    lines = tamper(copy.lines, index)
    leaves = joined(leaf_hash(line).hex().encode() for line in lines)
    report = verify(copy.with_lines(lines) | {"leaves.txt": leaves})
    assert (report["status"], cause in report["words"]) == (1, True), report["words"]


def test_dropping_changing_or_emptying_any_one_file_is_named(copy, verify):
    assert {name.partition("/")[0] for name in copy.files} >= {"manifests", "questions"}
    for name, content in copy.files.items():
        middle = next(i for i in range(len(content) // 2, len(content)) if content[i] > 32)
        flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
        for files in (
            {other: each for other, each in copy.files.items() if other != name},
            copy.files | {name: flipped},
            copy.files | {name: b""},
        ):
            report = verify(files)
            assert report["status"] == 1, name
            assert ("Entry " if files.get(name) is not None and "ledger" in name else name) in (
                report["words"]
            )


@pytest.mark.parametrize("folder", ["histories", "manifests", "questions"])
def test_files_cannot_change_places_or_be_added(copy, verify, folder):
    one, other = [name for name in copy.files if name.startswith(folder) and "json" in name][:2]
    swapped = verify(copy.files | {one: copy.files[other], other: copy.files[one]})
    added = verify(copy.files | {f"{folder}/more.json": copy.files[one]})

    assert (swapped["status"], added["status"]) == (1, 1)
    assert (one in swapped["words"], other in swapped["words"]) == (True, True)
    assert f"{folder}/more.json is in the bundle, but nothing" in added["words"]


def _each_with_one_change(value):
    """Every copy of a JSON value in which one thing is changed, dropped or moved."""
    if isinstance(value, dict):
        for key in value:
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: new} for new in _each_with_one_change(value[key]))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield _dropped(value, index)
            if index and item != value[index - 1]:
                yield _swapped(value, index)
            for new in _each_with_one_change(item):
                yield [*value[:index], new, *value[index + 1 :]]
    elif isinstance(value, int | float):
        yield value + 1e-12
    else:
        yield f"{value}x"


@pytest.mark.parametrize("subject", ["Unreachable", pytest.param(None, marks=pytest.mark.slow)])
def test_any_one_change_to_a_history_is_named(copy, verify, subject):
    for name in (name for name in copy.files if name.startswith("histories/")):
        history = json.loads(copy.files[name])
        for changed in _each_with_one_change(history):
            if subject in (None, history["subject"]):
                report = verify(copy.files | {name: json.dumps(changed)})
                assert (report["status"], len(report["problems"])) == (1, 1), changed
                assert report["words"].startswith(f"histories: {name}")


def test_a_history_entry_left_out_or_moved_is_named(copy, verify):
    name = f"histories/{copy.claim_of('Assessed')['claim_id']}.json"
    history = json.loads(copy.files[name])
    for index in range(1, len(entries := history["history"])):
        for tamper, cause in ((_dropped, f"leaves out its entry {index + 1}"), (_swapped, "reord")):
            changed = json.dumps(history | {"history": tamper(entries, index)})
            assert cause in verify(copy.files | {name: changed})["words"]


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        (b'{"confidence": 0.99,', "the same member twice"),
        (b'{"\\ud800": 1,', "has a stray `.\\ud800`"),
        (b'{"more": NaN,', "NaN is not a number"),
        (b"[" * 100_000, "nested too deep"),
    ],
    ids=range(4),
)
def test_json_that_readers_would_differ_on_is_refused(copy, verify, opening, cause):
    name = next(name for name in copy.files if name.startswith("histories/"))
    assert cause in verify(copy.files | {name: opening + copy.files[name][1:]})["words"]


def test_a_damaged_archive_fails_and_never_crashes(record, copy, verify, monkeypatch):
    for content in (b"", b"Not a bundle.", record.bundle[:-40]):
        assert "not a ZIP archive, or is cut short" in verify(content)["words"]
    assert "unusual compression" in verify(zipped(copy.files, zipfile.ZIP_BZIP2))["words"]
    assert "twice" in verify(copy.files | {"./ledger.jsonl": b""})["words"]
    assert "upgrade" in verify(copy.files | {"bundle.json": '{"version": 2}'})["words"]
    random, statuses = Random(0), []
    for _ in range(30):
        damaged = bytearray(record.bundle)
        damaged[random.randrange(len(damaged))] ^= 0xFF
        statuses.append(verify(bytes(damaged))["status"])
    # A few bytes of a ZIP, such as its dates, are no part of any file.
    assert set(statuses) <= {0, 1}
    assert statuses.count(1) > 20
    monkeypatch.setattr(reading, "MAX_PIECE_BYTES", 300)
    assert "ledger.jsonl has more than" in verify(record.bundle)["words"]
