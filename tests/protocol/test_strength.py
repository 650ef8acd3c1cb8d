import json

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats

from humanpar.protocol.policy import Policy
from humanpar.protocol.strength import show_coefficient, strength
from humanpar.protocol.viability import ScoredAnswer, judge


def strength_of(answers, choices=None):
    return strength(answers, judge(answers, Policy(), choices))


def right_and_wrong(right, wrong):
    return [ScoredAnswer(score, count=n) for score, n in ((100, right), (0, wrong)) if n]


def covers(interval, truth):
    return interval is not None and interval[0] <= truth <= interval[1]


@pytest.mark.parametrize(("right", "wrong"), [(17, 3), (1, 9), (412, 88)])
def test_right_or_wrong_scores_get_jeffreys_posterior(right, wrong):
    report = strength_of(right_and_wrong(right, wrong), choices=4)
    jeffreys = stats.beta(right + 0.5, wrong + 0.5)
    assert report.human_mean_interval == pytest.approx(100 * jeffreys.ppf([0.025, 0.975]))
    assert report.chance_in_band == pytest.approx(jeffreys.cdf(0.925) - jeffreys.cdf(0.8125))


def test_a_unanimous_pilot_reaches_the_end_of_the_scale():
    assert strength_of(right_and_wrong(20, 0)).human_mean_interval[1] == 100
    assert strength_of(right_and_wrong(0, 20)).human_mean_interval[0] == 0


def test_equal_partial_scores_are_surer_than_a_coin_but_not_certain():
    low, high = strength_of([ScoredAnswer(80, count=20)]).human_mean_interval
    coin_low, coin_high = strength_of(right_and_wrong(16, 4)).human_mean_interval
    assert coin_low < low < 78 < 82 < high < coin_high


@pytest.mark.parametrize(("right", "wrong"), [(16, 4), (17, 3), (14, 6), (19, 1)])
def test_more_people_is_where_the_same_mean_first_settles(right, wrong):
    more = strength_of(right_and_wrong(right, wrong)).more_people
    n = 20 + np.arange(more + 1)
    jeffreys = stats.beta(n * right / 20 + 0.5, n * wrong / 20 + 0.5)
    *unsettled, settled = abs(jeffreys.cdf(0.9) - jeffreys.cdf(0.75) - 0.5)
    assert max(unsettled) < 0.45 <= settled


def test_a_settled_pilot_needs_nobody_and_one_on_an_edge_has_no_number():
    assert strength_of(right_and_wrong(410, 90)).more_people == 0
    assert strength_of(right_and_wrong(4, 16)).more_people == 0
    assert strength_of(right_and_wrong(15, 5)).more_people is None


def test_what_cannot_be_known_is_undefined():
    report = strength_of([])
    assert report.human_mean_interval is report.chance_in_band is report.more_people is None
    assert strength_of(right_and_wrong(17, 3)).grader_sd_interval is None
    assert [show_coefficient(c) for c in (None, -0.001, 0.849)] == ["undefined", "0.00", "0.85"]


def test_graders_who_always_agreed_may_yet_differ():
    low, high = strength_of([ScoredAnswer(grades={"a": 80, "b": 80}, count=20)]).grader_sd_interval
    assert low == 0 < high < 5


scores = st.sampled_from([0.0, 100.0]) | st.floats(0, 100)
counts = st.sampled_from([1, 1, 2, 10**9])
any_answer = st.builds(ScoredAnswer, key_score=scores, count=counts) | st.builds(
    ScoredAnswer,
    key_score=st.none(),
    grades=st.dictionaries(st.sampled_from("abc"), scores, min_size=1),
    count=counts,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(any_answer, min_size=1, max_size=5))
@example([ScoredAnswer(key_score=1.0, count=10**9)])
def test_any_pilot_gives_plain_json_and_intervals_around_its_figures(answers):
    viability = judge(answers, Policy(), None)
    report = strength(answers, viability)
    json.dumps(report.model_dump(), allow_nan=False)
    assert 0 <= report.chance_in_band <= 1
    low, high = report.human_mean_interval
    assert 0 <= low <= high <= 100
    assert low - 1e-9 <= viability.human_mean <= high + 1e-9
    if report.grader_sd_interval:
        low, high = report.grader_sd_interval
        assert low - 1e-9 <= viability.grader_sd <= high + 1e-9


def rare_zeros(rng):
    return np.where(rng.random(20) < 0.1, 0, rng.normal(88, 3, 20).clip(0, 100))


# The manual quotes these shares, the shortfall on rare zeros among them.
POPULATIONS = {
    "right or wrong": (lambda rng: 100.0 * (rng.random(20) < 0.82), 82, 0.965),
    "smooth partial credit": (lambda rng: 100 * rng.beta(8, 2, 20), 80, 0.967),
    "three levels": (lambda rng: rng.choice([0, 60, 100], 20, p=[0.1, 0.2, 0.7]), 82, 0.937),
    "rare zeros": (rare_zeros, 79.2, 0.887),
}


@pytest.mark.parametrize("name", POPULATIONS)
def test_the_interval_for_the_mean_covers_it(name):
    rng, (draw, truth, share) = np.random.default_rng(5), POPULATIONS[name]
    pilots = ([ScoredAnswer(score) for score in draw(rng).tolist()] for _ in range(1000))
    covered = [covers(strength_of(pilot).human_mean_interval, truth) for pilot in pilots]
    assert np.mean(covered) == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("disputed", [1, 0.3])
def test_the_interval_for_grader_sd_covers_it(disputed):
    rng = np.random.default_rng(6)
    # The sample SD of three normal grades averages sqrt(pi) / 2 of the true one.
    truth = disputed * 6 * np.sqrt(np.pi) / 2

    def answer():
        if rng.random() > disputed:
            return ScoredAnswer(key_score=100)
        return ScoredAnswer(grades=dict(zip("abc", rng.normal(60, 6, 3).tolist(), strict=True)))

    pilots = ([answer() for _ in range(20)] for _ in range(400))
    covered = [covers(strength_of(pilot).grader_sd_interval, truth) for pilot in pilots]
    assert 0.92 <= np.mean(covered) <= 0.995
