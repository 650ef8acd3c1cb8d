"""How a simulated system answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logit

from humanpar.insight.simulation.pools import Pool, scores_at
from humanpar.protocol.likelihood import Floats
from humanpar.schemas.simulations import Design

# As in the confidence model, a gap varies from one probe to the next.
PROBE_SD = 0.5
BLIND = -3.5


@dataclass(frozen=True)
class System:
    """It has its `gaps`, by area, in the challenges that hit them, and a gap of 0 elsewhere.

    It is blind to a share `scattered` of single questions. With `own_difficulty`, the questions
    that it finds hard are not the ones that people do.
    """

    gaps: Mapping[str, float] = field(default_factory=dict)
    reach: float = 1
    hit: float = 1
    scattered: float = 0
    own_difficulty: bool = False

    def scores(self, pool: Pool, design: Design, rng: Generator) -> Floats:
        truth = pool.truth
        if self.own_difficulty:
            truth = rng.permutation(truth.ravel()).reshape(truth.shape)
        return scores_at(expit(logit(truth) + self._gaps(pool, rng)), design, rng)

    def _gaps(self, pool: Pool, rng: Generator) -> Floats:
        challenges = len(pool.challenger)
        reaches = rng.random(challenges) < self.reach
        hits = reaches[pool.challenger] & (rng.random(challenges) < self.hit)
        levels = np.outer(hits, [self.gaps.get(area, 0) for area in pool.areas])
        gaps = np.take_along_axis(rng.normal(levels, PROBE_SD), pool.area, axis=1)
        return np.where(rng.random(gaps.shape) < self.scattered, BLIND, gaps)
