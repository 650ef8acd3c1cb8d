"""The solver evaluates the page, trying every candidate where a number is missing."""

import re

import numpy as np
import pytest

from humanpar.generators.drawing.blocks import DIVIDED, MINUS, TIMES, Display
from tests.support.drafts import drafts_of, numbers, templates_of

FAMILIES = templates_of("arithmetic")
CANDIDATES = np.arange(-100, 80_000, dtype=float)
PYTHON = {TIMES: "*", DIVIDED: "/", MINUS: "-", "% of": "/100*", "of": "*", "?": "x"}


def solutions(equation):
    for written, meant in PYTHON.items():
        equation = equation.replace(written, meant)
    assert re.fullmatch(r"[\d.x+\-*/() ]+=[\d.x+\-*/() ]+", equation)
    if equation.endswith("= x"):
        return [round(eval(equation.removesuffix("= x"), {}), 9)]
    with np.errstate(divide="ignore"):
        left, right = (eval(side, {"x": CANDIDATES}) for side in equation.split("="))
    return CANDIDATES[abs(left - right) < 1e-9].tolist()


@pytest.mark.parametrize("family", FAMILIES)
def test_the_key_is_the_only_number_that_makes_the_equation_true(family):
    for draft in drafts_of(FAMILIES[family], 10):
        prompt, equation = draft.blocks
        assert {type(prompt), type(equation)} == {Display}
        assert solutions(equation.text) == [draft.rubric.answer], equation.text


@pytest.mark.parametrize("family", FAMILIES)
def test_harder_sums_have_larger_numbers(family):
    template = FAMILIES[family]
    sizes = [
        sum(sum(numbers(template.draft(seed, level))) for seed in range(20))
        for level in (template.difficulties[0], 3, 5)
    ]
    assert sizes[0] < sizes[1] < sizes[2]
