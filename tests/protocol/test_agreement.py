import csv
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from humanpar.protocol.agreement import Alpha, Icc, alpha, icc
from humanpar.protocol.viability import ScoredAnswer
from tests.support.shared import shared


def published(name):
    with shared(f"reference/{name}").open() as file:
        _, *rows = csv.reader(file)
    return answers_of([[float(cell) if cell else None for cell in row[1:]] for row in rows])


def answers_of(table):
    return [
        ScoredAnswer(grades={f"g{n}": grade for n, grade in enumerate(row) if grade is not None})
        for row in table
    ]


def ragged(seed, answers, digits):
    rng = np.random.default_rng(seed)
    table = rng.uniform(-10, 110, (answers, 1)) + rng.normal(0, 12, (answers, 4))
    rows = table.clip(0, 100).round(digits).tolist()
    return answers_of([[grade if rng.random() < 0.8 else None for grade in row] for row in rows])


def alpha_by_coincidences(answers):
    units = [list(answer.grades.values()) for answer in answers if len(answer.grades) > 1]
    values = np.unique(np.concatenate(units))
    index = {value: place for place, value in enumerate(values)}
    observed = np.zeros((len(values), len(values)))
    for unit in units:
        for one, other in permutations(unit, 2):
            observed[index[one], index[other]] += 1 / (len(unit) - 1)
    n = observed.sum(axis=0)
    expected = np.outer(n, n) / (n.sum() - 1)
    a, b = np.meshgrid(values, values)
    up_to = np.cumsum(n)
    spanned = np.maximum.outer(up_to, up_to) - np.minimum.outer(up_to - n, up_to - n)
    distances = {
        "nominal": a != b,
        "ordinal": (spanned - np.add.outer(n, n) / 2) ** 2,
        "interval": (a - b) ** 2,
        "ratio": ((a - b) / np.maximum(a + b, 1e-300)) ** 2,
    }
    return {name: 1 - (observed * d).sum() / (expected * d).sum() for name, d in distances.items()}


def test_icc_gives_shrout_and_fleisss_values():
    forms = icc(published("shrout_fleiss_1979.csv"))
    assert [forms.icc_1_1, forms.icc_2_1, forms.icc_3_1] == pytest.approx(
        [0.17, 0.29, 0.71], abs=0.005
    )
    assert [forms.icc_1_k, forms.icc_2_k, forms.icc_3_k] == pytest.approx(
        [0.44, 0.62, 0.91], abs=0.005
    )


def test_alpha_gives_krippendorffs_values():
    expected = {"nominal": 0.743, "ordinal": 0.815, "interval": 0.849, "ratio": 0.797}
    assert dict(alpha(published("krippendorff_c.csv"))) == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize(("answers", "digits"), [(5, 0), (40, -1), (40, 1), (300, 6)])
def test_alpha_is_that_of_the_coincidence_matrix(answers, digits):
    table = ragged(1, answers, digits)
    assert dict(alpha(table)) == pytest.approx(alpha_by_coincidences(table), abs=1e-9)


def test_alpha_copes_with_tens_of_thousands_of_distinct_grades():
    assert 0.5 < alpha(ragged(2, 15_000, 9)).ratio < 1


def test_an_incomplete_table_has_only_the_one_way_forms():
    answers = ragged(3, 30, 0)
    units = [list(answer.grades.values()) for answer in answers if len(answer.grades) > 1]
    f, sizes = stats.f_oneway(*units).statistic, np.array([len(unit) for unit in units])
    k = (sizes.sum() - (sizes**2).sum() / sizes.sum()) / (len(units) - 1)
    expected = dict(Icc(icc_1_1=(f - 1) / (f + k - 1), icc_1_k=1 - 1 / f))
    assert dict(icc(answers)) == pytest.approx(expected)


def test_icc_3_k_is_cronbachs_alpha_whatever_order_the_grades_came_in():
    table = np.random.default_rng(4).normal(50, 5, (12, 3)) + np.arange(12)[:, None]
    answers = answers_of(table.tolist())
    answers[0] = ScoredAnswer(grades=dict(reversed(answers[0].grades.items())))
    cronbach = 1.5 * (1 - table.var(axis=0).sum() / table.sum(axis=1).var())
    assert icc(answers).icc_3_k == pytest.approx(cronbach)


def test_a_severe_grader_is_consistent_but_does_not_agree():
    forms = icc(answers_of([[90, 70], [80, 60], [70, 50]]))
    assert (forms.icc_3_1, forms.icc_2_1) == pytest.approx((1, 1 / 3))


@pytest.mark.parametrize("measure", [icc, alpha])
def test_a_count_is_that_many_answers(measure):
    one, *others = answers_of([[90, 85, 70], [60, 65, 60], [100, 95, 90]])
    counted = [ScoredAnswer(grades=one.grades, count=4), *others]
    assert dict(measure(counted)) == pytest.approx(dict(measure([one] * 4 + others)))


@pytest.mark.parametrize(
    "answers",
    [
        [],
        [ScoredAnswer(key_score=100), ScoredAnswer(key_score=0)],
        answers_of([[80], [60]]),
        answers_of([[83.3, 83.3, 83.3]] * 7),
        answers_of([[0, 0], [0, 0]]),
    ],
)
def test_agreement_is_undefined_with_nothing_to_compare(answers):
    assert (icc(answers), alpha(answers)) == (Icc(), Alpha())
