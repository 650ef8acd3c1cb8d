import numpy as np
import pytest
from scipy import stats

from humanpar.protocol.policy import Policy
from humanpar.protocol.revocation import find
from humanpar.protocol.viability import ScoredAnswer


def _keyed(right, people):
    return [ScoredAnswer(key_score=100.0 * (n < right)) for n in range(people)]


def _chance_revoked(mean, people, choices=None):
    """Exactly, over every sample that such a population could give."""
    return sum(
        stats.binom.pmf(right, people, mean)
        for right in range(people + 1)
        if find(_keyed(right, people), Policy(), choices).revoked_as
    )


@pytest.mark.parametrize("people", [20, 30, 50, 100])
@pytest.mark.parametrize(("mean", "choices"), [(0.75, None), (0.9, None), (0.8125, 4), (0.925, 4)])
def test_a_viable_question_at_an_edge_falls_at_most_once_in_twenty(mean, choices, people):
    assert _chance_revoked(mean, people, choices) <= 0.05


@pytest.mark.parametrize(("mean", "people"), [(0.5, 20), (0.6, 20), (0.6, 100)])
def test_a_hard_question_falls_as_often_as_an_exact_binomial_test_says(mean, people):
    most_right = stats.binom.ppf(0.05, people, 0.75) - 1
    assert _chance_revoked(mean, people) == pytest.approx(stats.binom.cdf(most_right, people, mean))


def test_it_takes_29_people_to_show_that_a_question_is_too_easy():
    assert [_chance_revoked(1, people) for people in (28, 29)] == [0, 1]


@pytest.mark.parametrize(("spread", "least", "most"), [(1, 0, 0.06), (2, 0.99, 1)])
def test_graders_at_the_limit_rarely_revoke_and_at_twice_it_do(spread, least, most):
    random, policy = np.random.default_rng(1), Policy()
    # The sample SD of three normal grades averages √π / 2 of their true one.
    sigma = spread * policy.max_grader_sd / (np.sqrt(np.pi) / 2)
    revoked = [
        find(
            [ScoredAnswer(grades=dict(zip("abc", three, strict=True))) for three in sample],
            policy,
            None,
        ).revoked_as
        for sample in random.normal(80, sigma, (300, 20, 3)).tolist()
    ]
    assert least <= revoked.count("inconsistent") / 300 <= most
