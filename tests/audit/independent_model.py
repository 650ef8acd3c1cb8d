"""The model as docs/confidence.md gives it, worked out afresh from all the rows each time."""

from collections import defaultdict
from functools import cache

import numpy as np
from scipy.special import betaincinv, expit, logit, logsumexp

AREAS = "arithmetic language patterns spatial perception physical social story invention rules"
DEFAULT_POLICY = {"areas": AREAS.split(), "max_prior": 0.2}
GAPS = -10 + (np.arange(240) + 0.5) / 16
# Level, reach, hit and weight.
EVERYWHERE = [
    (-0.6, 0.95, 0.8, 0.10),
    (-1.5, 0.95, 0.8, 0.10),
    (-1.5, 0.25, 0.8, 0.05),
    (-3.5, 0.95, 0.8, 0.15),
    (-3.5, 0.25, 0.8, 0.08),
    (-3.5, 0.25, 0.2, 0.02),
]
IN_ONE_AREA = [
    (-1.5, 0.95, 0.8, 0.10),
    (-3.5, 0.95, 0.8, 0.20),
    (-3.5, 0.25, 0.8, 0.18),
    (-3.5, 0.25, 0.2, 0.02),
]


def log_odds(claim, standing):
    by_challenger = defaultdict(lambda: defaultdict(list))
    for entry in standing:
        by_challenger[entry["challenger_id"]][entry["challenge_id"]] += entry["evidence"]
    challengers = [challenges.values() for challenges in by_challenger.values()]
    return _log_odds(claim["prior"], _rivals(claim["policy"]["areas"]), challengers)


def objective(rows, areas):
    wide = [rival for rival in _rivals(areas) if rival[2] == 0.95]
    total = sum(rival[4] for rival in wide)
    sure = [(area, level, 1, 1, weight / total) for area, level, _, _, weight in wide]
    return chance(_log_odds(0.5, sure, [[rows]]))


def chance(log_odds):
    return max(float(expit(log_odds)), 1e-300)


def _rivals(areas):
    split = [(area, *rival[:3], rival[3] / len(areas)) for rival in IN_ONE_AREA for area in areas]
    return [(None, *rival) for rival in EVERYWHERE] + split


def _log_odds(prior, rivals, challengers):
    masses = []
    for area, level, reach, hit, weight in rivals:
        mass = np.log(weight)
        for challenges in challengers:
            met = sum(_mixed(hit, _log_ratio(rows, area, level)) for rows in challenges)
            mass += _mixed(reach, met)
        masses.append(mass)
    return float(logit(prior) - logsumexp(masses))


def _mixed(share, log_ratio):
    return log_ratio if share == 1 else np.logaddexp(np.log(1 - share), np.log(share) + log_ratio)


def _log_ratio(rows, only, level):
    probes = defaultdict(list)
    for row in rows:
        if only in (None, row["area"]):
            probes[row["area"]].append((row["y"], row["m"], row["n"]))
    return sum(_log_l(tuple(each), level) - _log_l(tuple(each), 0) for each in probes.values())


@cache
def _log_l(probe, level):
    w = np.exp(-((GAPS - level) ** 2) / (2 * 0.5**2))
    return logsumexp(np.log(w / w.sum()) + sum(_log_row(*row) for row in probe))


@cache
def _log_row(y, m, n):
    h = betaincinv(m * n + 0.8, (1 - m) * n + 0.2, (np.arange(64) + 0.5) / 64).clip(1e-9, 1 - 1e-9)
    z = logit(h)[:, None] + GAPS
    return np.log((expit(z) ** y * expit(-z) ** (1 - y)).mean(axis=0))


def probe_likelihood(rows, level):
    return float(np.exp(_log_l(tuple((row.y, row.m, row.n) for row in rows), level)))
