"""The solver puts each option in the gap, and looks for any rule to explain each attribute."""

from itertools import pairwise, permutations, product

import pytest

from humanpar.generators.drawing.blocks import LABELS, Grid, PictureOptions
from humanpar.generators.panels import Changes, Numbered
from tests.support.drafts import blocks_of, drafts_of, templates_of

FAMILIES = templates_of("matrices")
WRAPS_AT = {"heading": 8, "places": 8, "square": 3}
RIM = frozenset(range(8))


def same(values):
    return len(set(values)) == 1


def steps(values, wrap, lag=1):
    gaps = [b - a for a, b in zip(values, values[lag:], strict=False)]
    return [gap % wrap for gap in gaps] if wrap else gaps


def repeats(values, longest):
    return any(values[period:] == values[:-period] for period in range(1, longest + 1))


def rearranged(pairs):
    orders = permutations(range(len(pairs[0][0])))
    return any(all(tuple(a[n] for n in order) == b for a, b in pairs) for order in orders)


def rules_of_lines(lines, wrap):
    yield all(map(same, lines))
    yield same(map(frozenset, lines)) and len(set(lines[0])) == 3
    match lines[0][0]:
        case int():
            yield all(same(steps(line, wrap)) for line in lines)
            if not wrap:
                yield all(c == a + b for a, b, c in lines)
                yield all(c == abs(a - b) for a, b, c in lines)
                yield all(c == a * b for a, b, c in lines)
        case frozenset():
            for keep in product((False, True), repeat=3):
                yield all(
                    c == frozenset().union(*(p for p, k in zip(parts, keep, strict=True) if k))
                    for parts, c in (((a - b, b - a, a & b), c) for a, b, c in lines)
                )
        case (str(), str()):
            for one, other in product(range(4), repeat=2):
                yield all(c == ((a + b)[one], (a + b)[other]) for a, b, c in lines)


def rules_of_a_matrix(values, wrap):
    yield from rules_of_lines([values[n : n + 3] for n in (0, 3, 6)], wrap)
    yield from rules_of_lines([values[n::3] for n in range(3)], wrap)


def rules_of_a_series(values, wrap):
    yield repeats(values, len(values) // 2)
    if isinstance(values[0], tuple):
        yield rearranged(list(pairwise(values)))
    if isinstance(values[0], int):
        moves = steps(values, wrap)
        yield repeats(moves, 2)
        yield same(steps(moves, wrap))
        yield repeats(steps(values, wrap, lag=2), 2)
        turns = [n for n, (a, b) in enumerate(pairwise(moves)) if a != b]
        span = max(values) - min(values)
        yield same(map(abs, moves)) and set(steps(turns, None)) == {span}


def rules_of_an_analogy(values, wrap):
    pairs = list(zip(values[::2], values[1::2], strict=True))
    yield all(a == b for a, b in pairs)
    yield same(values[1::2])
    yield pairs[-1] in pairs[:-1]
    match values[0]:
        case int():
            yield same(b - a for a, b in pairs)
            yield same(b / a for a, b in pairs)
        case tuple():
            yield rearranged(pairs)
        case frozenset():
            for way, turn, flip in product((1, -1), range(8), (frozenset(), RIM)):
                yield all({(way * p + turn) % 8 for p in a} ^ flip == b for a, b in pairs)


def explained(rules, values, wrap):
    if any(rules(values, wrap)):
        return True
    parts = zip(*values, strict=True) if isinstance(values[0], tuple) else ()
    return bool(parts) and all(any(rules(list(part), wrap)) for part in parts)


def solve(draft):
    [grid], [offered] = blocks_of(draft, Grid), blocks_of(draft, PictureOptions)
    by_layout = {Grid: rules_of_a_matrix, Numbered: rules_of_a_series, Changes: rules_of_an_analogy}
    shown = [vars(cell) for row in grid.rows for cell in row if cell]
    return [
        label
        for label, option in zip(LABELS, offered.options, strict=False)
        if all(
            explained(by_layout[type(grid)], [*(c[name] for c in shown), value], WRAPS_AT.get(name))
            for name, value in vars(option).items()
        )
    ]


@pytest.mark.parametrize("seeds", [15, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_only_the_key_has_a_rule_for_every_attribute(family, seeds):
    for draft in drafts_of(FAMILIES[family], seeds):
        assert solve(draft) == [draft.rubric.answer], draft.blocks


@pytest.mark.parametrize("family", FAMILIES)
def test_no_two_options_are_drawn_alike(family):
    for draft in drafts_of(FAMILIES[family], 2):
        [offered] = blocks_of(draft, PictureOptions)
        assert len({tuple(option.shapes) for option in offered.options}) == len(offered.options)


@pytest.mark.parametrize("family", FAMILIES)
def test_more_attributes_vary_as_the_difficulty_rises(family):
    template, varying = FAMILIES[family], []
    for level in template.difficulties:
        [offered] = blocks_of(template.draft(0, level), PictureOptions)
        attributes = zip(*(vars(option).values() for option in offered.options), strict=True)
        varying.append(sum(not same(values) for values in attributes))
    assert varying == sorted(varying)
    assert varying[0] < varying[-1]
