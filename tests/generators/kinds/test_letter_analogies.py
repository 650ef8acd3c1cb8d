"""The solver tries every rule of a broad grammar, and all that fit must give one answer.

A rule is an edit, and then either a change to the whole or any rebuilding place by place.
"""

import re
from itertools import product

import pytest

from humanpar.protocol.keys import score_by_key
from tests.support.drafts import drafts_of, templates_of

FAMILIES = templates_of("letter-analogies")


def shift(text, by):
    return "".join(chr((ord(each) - 65 + by) % 26 + 65) for each in text)


def runs(text):
    return [found[0] for found in re.finditer(r"(.)\1*", text)]


def span(text):
    letters = [chr(code) for code in range(ord(min(text)), ord(max(text)) + 1)]
    return letters if text[0] < text[-1] else letters[::-1]


WHOLE = [
    lambda s: s,
    reversed,
    sorted,
    dict.fromkeys,
    span,
    lambda s: span(s[0] + s[-1]),
    lambda s: s + s,
    lambda s: s + s[::-1],
    lambda s: s[::2],
    lambda s: s[1::2],
    lambda s: [each * 2 for each in s],
    lambda s: runs(s)[::-1],
    lambda s: sorted(runs(s), key=len),
    lambda s: [run[1:] for run in runs(s)],
    lambda s: [run[0] + run for run in runs(s)],
    lambda s: [run if len(run) == 1 else "" for run in runs(s)],
    lambda s: [run * 2 if len(run) == 1 else run[0] for run in runs(s)],
    lambda s: [sorted(set(s))[::-1][sorted(set(s)).index(each)] for each in s],
    lambda s: [chr(155 - ord(each)) for each in s],
    *(lambda s, by=by: shift(s, by) for by in (-2, -1, 1, 2)),
    *(lambda s, by=by: s + shift(s[-1], by) for by in (-3, -2, -1, 1, 2, 3)),
]
PICKS = [
    *(lambda parts, at=at: at % len(parts) for at in (0, 1, -2, -1)),
    lambda parts: len(parts) // 2,
    *(
        lambda parts, end=end, key=key: parts.index(end(parts, key=key))
        for end in (min, max)
        for key in (None, len)
    ),
]
ACTIONS = [
    lambda before, it, after: before + after,
    lambda before, it, after: it,
    lambda before, it, after: before + it + it + after,
    lambda before, it, after: it + before + after,
    lambda before, it, after: before + after + it,
    lambda before, it, after: after + it + before,
    *(lambda before, it, after, by=by: before + shift(it, by) + after for by in (-1, 1)),
]


def edits(texts):
    """What each edit makes of all the texts."""
    found = {tuple("".join(change(text)) for text in texts) for change in WHOLE}
    for split, pick in product((list, runs), PICKS):
        cut = [(parts, pick(parts)) for parts in map(split, texts)]
        cut = [("".join(parts[:at]), parts[at], "".join(parts[at + 1 :])) for parts, at in cut]
        found |= {tuple(action(*pieces) for pieces in cut) for action in ACTIONS}
    return [each for each in found if all(each)]


def rebuilt(sources, asked, targets):
    """Each place of the result is a fixed letter, or some place's letter moved by up to three."""
    if len({*map(len, sources), len(asked)}) > 1 or len(set(map(len, targets))) > 1:
        return set()
    places = []
    for column in zip(*targets, strict=True):
        letters = set(column) if len(set(column)) == 1 else set()
        for *origins, letter in zip(*sources, asked, strict=True):
            by = ord(column[0]) - ord(origins[0])
            if abs(by) <= 3 and shift(origins, by) == "".join(column):
                letters.add(shift(letter, by))
        if not letters:
            return set()
        places.append(letters)
    return set(map("".join, product(*places)))


def answers(rows):
    befores, (*targets, _) = zip(*rows, strict=True)
    found = set()
    for *sources, asked in edits(befores):
        found |= rebuilt(sources, asked, targets)
        for change in WHOLE:
            if all("".join(change(a)) == b for a, b in zip(sources, targets, strict=True)):
                found.add("".join(change(asked)))
    return found


@pytest.mark.parametrize("seeds", [3, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_rule_that_fits_the_examples_gives_the_key(family, seeds):
    for draft in drafts_of(FAMILIES[family], seeds):
        rows = draft.blocks[1].rows
        assert answers(rows) == {draft.rubric.accept[0].answer}, rows


def test_the_solver_finds_several_answers_when_one_example_is_too_few():
    assert answers([("ABC", "ABD"), ("KRT", "?")]) >= {"KRU", "KRD"}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_key_reads_letters_however_they_are_typed(family):
    draft = FAMILIES[family].draft(0, FAMILIES[family].difficulties[-1])
    key, asked = draft.rubric.accept[0].answer, draft.blocks[1].rows[-1][0]
    for typed in (key.lower(), " ".join(key), ",".join(key), f"It is {key.capitalize()}."):
        assert score_by_key(draft.rubric, typed) == 100, typed
    for typed in (asked.lower(), " ".join(asked), key[:-1]):
        assert score_by_key(draft.rubric, typed) == 0, typed
