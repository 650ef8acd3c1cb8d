"""Simulated challenges: questions are drafted, selected by a pilot, and then put to a panel."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import expit, logit, ndtr, ndtri

from humanpar.errors import Invalid
from humanpar.protocol.evidence import is_fair_reference
from humanpar.protocol.likelihood import Floats
from humanpar.protocol.policy import Policy
from humanpar.protocol.viability import band
from humanpar.schemas.simulations import Design

Integers = NDArray[np.int64]

# In log-odds, how far a draft's difficulty strays from the middle of the band.
DRAFT_SD = 0.7
# The share of the variance behind an answer that is the person's, and follows them around.
ABILITY_SHARE = 0.15
CRITERIA = 4
_MOST_DRAFTS_EACH = 20


@dataclass(frozen=True)
class Pool:
    """The arrays with two axes go by challenge and question. Scores are from 0 to 1.

    `truth` is what the population would score, and `panel` what the sample did. `drafts` counts
    the questions piloted by the time that each challenge was complete.
    """

    areas: Sequence[str]
    challenger: Integers
    area: Integers
    truth: Floats
    panel: Floats
    counts: NDArray[np.bool_]
    drafts: Integers


def draw_pool(design: Design, policy: Policy, rng: Generator) -> Pool:
    truth, drafts = _viable_drafts(design, policy, rng)
    panel = sample_means(truth, design.panel_size, design, rng)
    means, places = np.unique(panel, return_inverse=True)
    is_fair = np.array([is_fair_reference(100 * mean) for mean in means.tolist()])
    return Pool(
        areas=policy.areas,
        challenger=np.arange(design.max_challenges) % (design.challengers or design.max_challenges),
        area=_areas(design, len(policy.areas), rng),
        truth=truth,
        panel=panel,
        counts=is_fair[places].reshape(panel.shape),
        drafts=drafts,
    )


def scores_at(chances: Floats, design: Design, rng: Generator) -> Floats:
    criteria = CRITERIA if design.partial_credit else 1
    scores: Floats = rng.binomial(criteria, chances) / criteria
    return scores


def sample_means(truth: Floats, people: int, design: Design, rng: Generator) -> Floats:
    """Each row of questions has its own people, so their errors lean the same way."""
    ability = math.sqrt(ABILITY_SHARE) * rng.standard_normal((len(truth), 1, people))
    # On the probit scale the population's mean stays exactly `truth`.
    chances = ndtr((ndtri(truth)[..., None] + ability) / math.sqrt(1 - ABILITY_SHARE))
    means: Floats = scores_at(chances, design, rng).mean(axis=-1)
    return means


def _viable_drafts(design: Design, policy: Policy, rng: Generator) -> tuple[Floats, Integers]:
    """A challenge takes the next viable drafts, so that none is wasted."""
    low, high = band(policy, None)
    shape = design.max_challenges, design.questions
    truths, passed = np.empty(0), np.empty(0, dtype=bool)
    while passed.sum() < design.pool_size:
        if len(truths) >= _MOST_DRAFTS_EACH * max(design.pool_size, 50):
            raise Invalid(
                f"Hardly any pilot of {design.pilot_size} people gives a mean from {low:g} to "
                f"{high:g}.",
                "Use a larger pilot, or a policy with a wider band.",
            )
        batch = expit(rng.normal(logit((low + high) / 200), DRAFT_SD, shape))
        means = np.round(100 * sample_means(batch, design.pilot_size, design, rng), 9)
        truths = np.append(truths, batch)
        passed = np.append(passed, (low <= means) & (means <= high))
    kept = np.flatnonzero(passed)[: design.pool_size].reshape(shape)
    return truths[kept], kept[:, -1] + 1


def _areas(design: Design, count: int, rng: Generator) -> Integers:
    """A challenge shares its questions evenly among some areas, taken at random."""
    orders = rng.permuted(np.tile(np.arange(count), (design.max_challenges, 1)), axis=1)
    return orders[:, np.arange(design.questions) % min(design.areas_per_challenge, count)]
