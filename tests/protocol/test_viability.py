import pytest

from humanpar.protocol.policy import Policy
from humanpar.protocol.viability import ScoredAnswer, judge


def keyed(score, count=20):
    return ScoredAnswer(key_score=score, count=count)


def graded(*grades, count=20):
    return ScoredAnswer(grades={f"g{n}": grade for n, grade in enumerate(grades)}, count=count)


@pytest.mark.parametrize(
    ("mean", "choices", "status"),
    [
        (74.99, None, "too_hard"),
        (75, None, "viable"),
        (90, None, "viable"),
        (90.01, None, "too_easy"),
        (81.24, 4, "too_hard"),
        (81.25, 4, "viable"),
        (92.5, 4, "viable"),
        (92.51, 4, "too_easy"),
    ],
)
def test_both_edges_are_inside(mean, choices, status):
    assert judge([keyed(mean)], Policy(), choices).status == status


def test_an_edge_that_floats_cannot_hold_is_inside():
    assert judge([keyed(100, 25), keyed(0, 5)], Policy(), 3).status == "viable"
    assert judge([keyed(100, 28), keyed(0, 2)], Policy(), 3).status == "viable"


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ([], "insufficient"),
        ([graded(0, 10, 50, count=19)], "insufficient"),
        ([graded(0, 10, 50), graded(80, 80, count=1)], "insufficient"),
        ([keyed(80), graded(80, count=1)], "insufficient"),
        ([graded(0, 10, 50)], "inconsistent"),
        ([graded(100, 100, 85)], "inconsistent"),
        ([graded(75, 80, 85)], "viable"),
        ([graded(74.9, 80, 85.1)], "inconsistent"),
    ],
)
def test_the_first_status_that_applies_is_given(answers, status):
    assert judge(answers, Policy(), None).status == status


def test_a_keyed_answer_counts_as_no_disagreement():
    viability = judge([keyed(80, 15), graded(60, 80, 100, count=5)], Policy(), None)
    assert (viability.grader_sd, viability.status) == (5, "viable")


def test_grader_sd_is_absent_where_the_key_scored_everything():
    assert judge([keyed(80)], Policy(), None).grader_sd is None


def test_each_respondent_weighs_the_same_however_many_grades_they_have():
    answers = [graded(60, 60, 60, count=1), graded(*[100] * 9, count=1)]
    assert judge(answers, Policy(), None).human_mean == 80


def test_a_reason_tells_a_near_miss_from_the_edge():
    assert judge([keyed(74.9999)], Policy(), None).reason == "People scored 74.9999, below 75."
