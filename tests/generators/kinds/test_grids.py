"""The solver rewrites rows as text, trying each change it knows in each pose and shading."""

import re
from functools import cache, partial
from itertools import product

import pytest

from humanpar.generators.drawing.blocks import LABELS, Grid, PictureOptions
from tests.support.drafts import blocks_of, drafts_of, templates_of

FAMILIES = templates_of("grids")
SWAP = str.maketrans("#+", "+#")


@cache
def turned(rows, times):
    return turned(tuple(map("".join, zip(*rows[::-1], strict=True))), times - 1) if times else rows


def poses(rows):
    """In an order that does not depend on the rows."""
    for shaded in (rows, tuple(row.translate(SWAP) for row in rows)):
        yield from (turned(each, n) for each in (shaded, shaded[::-1]) for n in range(4))


def along(ways, rewrite, rows):
    """Where several ways each change a square, the last of them wins."""
    results = [turned(tuple(map(rewrite, turned(rows, way))), -way % 4) for way in ways]
    return redrawn(
        rows, lambda y, x, old: ([old, *(r[y][x] for r in results if r[y][x] != old)])[-1]
    )


def redrawn(rows, shade):
    return tuple("".join(shade(y, x, c) for x, c in enumerate(row)) for y, row in enumerate(rows))


def at(rows, y, x):
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows) else "."


@cache
def regions(rows, shades):
    found = []
    for y, x in product(range(len(rows)), repeat=2):
        if rows[y][x] in shades:
            near = [r for r in found if (y - 1, x) in r or (y, x - 1) in r]
            found = [r for r in found if r not in near] + [{(y, x)}.union(*near)]
    return found


def on_rim(rows, region):
    return any({0, len(rows) - 1} & set(square) for square in region)


def arms(rows, y, x):
    return "".join("x" if at(rows, y + a, x + b) != "." else "." for a, b in NEAR[:4])


NEAR = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
REWRITES = [
    lambda row: row[1:] + ".",
    lambda row: row[2:] + "..",
    lambda row: row.replace(".", "").ljust(len(row), "."),
    lambda row: re.sub(r"#\.+", lambda run: "#" * len(run[0]), row),
    lambda row: re.sub(r"(?<!#)#", "+", row),
    *(
        rewrite
        for c in "#+"
        for rewrite in (
            partial(re.sub, r"(?<=#)\.+(?=#)", lambda run, c=c: c * len(run[0])),
            lambda row, c=c: "".join(
                c if (a, b) == (".", "#") else a for a, b in zip(row, row[::-1], strict=True)
            ),
        )
    ),
]
REGION_TESTS = [
    lambda rows, region: len(region) == max(map(len, regions(rows, "#+"))),
    lambda rows, region: len(region) == min(map(len, regions(rows, "#+"))),
    lambda rows, region: len(region) == 1,
    lambda rows, region: any(rows[y][x] == "+" for y, x in region),
    on_rim,
]


def repaint_regions(shades, test, wanted, shade, rows):
    chosen = set().union(*(r for r in regions(rows, shades) if test(rows, r) == wanted))
    return redrawn(rows, lambda y, x, old: shade if (y, x) in chosen else old)


def repaint_joints(joints, shade, rows):
    return redrawn(
        rows, lambda y, x, old: shade if old != "." and arms(rows, y, x) in joints else old
    )


def halo(offsets, rows):
    def shade(y, x, old):
        return "+" if old == "." and any(at(rows, y + a, x + b) == "#" for a, b in offsets) else old

    return redrawn(rows, shade)


def boxed(old_shade, new_shade, rows):
    sides = [list(zip(*region, strict=True)) for region in regions(rows, "#+")]
    within = {square for ys, xs in sides for square in product(ys, xs)}
    return redrawn(
        rows, lambda y, x, old: old_shade if old != "." else new_shade if (y, x) in within else "."
    )


def pushed(mover, shade, rows):
    for way in range(4):
        facing = turned(rows, way)
        gaps = [
            len(gap) for row in facing for gap in re.findall(rf"[^.{mover}](\.+)[{mover}]", row)
        ]
        if gaps:
            kept = [row.replace(mover, ".") for row in facing]
            for y, x in set().union(*regions(facing, mover)):
                to = max(x - min(gaps), 0)
                kept[y] = kept[y][:to] + shade + kept[y][to + 1 :]
            return turned(tuple(kept), -way % 4)
    return rows


def counted(which, shade, rows):
    count = "".join(rows).count(which)
    return redrawn(rows, lambda y, x, old: shade if y * len(rows) + x < count else ".")


def translated(black, grey, rows):
    return tuple(row.translate(str.maketrans("#+", black + grey)) for row in rows)


def every(change, *settings):
    return [partial(change, *each) for each in product(*settings)]


TIPS, BENDS = ("x...", ".x..", "..x.", "...x"), ("xx..", ".xx.", "..xx", "x..x")
HALOS = [NEAR, NEAR[:4], NEAR[4:], NEAR[0:4:2], NEAR[1:4:2], *([offset] for offset in NEAR)]
LIBRARY = [
    *every(translated, "#+.", "#+."),
    *every(along, [(0,), (1,), (2,), (3,), (0, 1)], REWRITES),
    *every(repaint_regions, ["#+"], REGION_TESTS, (True, False), "+."),
    *every(repaint_regions, ".", [on_rim], (True, False), "#+"),
    *every(repaint_joints, (TIPS, BENDS), "+."),
    *every(halo, HALOS),
    *every(boxed, "#+.", "#+"),
    *every(pushed, "#+", "#+"),
    *every(counted, "#+", "#+"),
]


def predictions(examples, test):
    (first, wanted), *_ = examples
    if all(after == wanted for _, after in examples):
        yield wanted
    reachable = set(poses(wanted))
    for change in LIBRARY:
        if change(first) in reachable:
            results = [poses(change(before)) for before, _ in examples]
            for *outputs, answer in zip(*results, poses(change(test)), strict=True):
                if outputs == [after for _, after in examples]:
                    yield answer


def solve(draft):
    [grid], [offered] = blocks_of(draft, Grid), blocks_of(draft, PictureOptions)
    examples = [(before.rows, after.rows) for before, _, after in grid.rows[:-1]]
    answers = set(predictions(examples, grid.rows[-1][0].rows))
    return [label for label, o in zip(LABELS, offered.options, strict=False) if o.rows in answers]


@pytest.mark.parametrize("seeds", [4, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_program_that_fits_the_examples_and_gives_an_option_gives_the_key(family, seeds):
    for draft in drafts_of(FAMILIES[family], seeds):
        assert solve(draft) == [draft.rubric.answer], draft.blocks
