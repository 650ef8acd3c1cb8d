"""Axes that the pages and the plots share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from scipy.special import logit

from humanpar.protocol.explanation import show_chance
from humanpar.schemas.comparisons import StandIn

# In order of preference, where there is no room for them all.
_CHANCES = (0.01, 0.9, 0.5, 0.1, 0.99, 1e-3, 1e-6, 1e-12, 1e-40, 1e-100)
_KNEE = 4


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def holding(cls, values: Iterable[float], least_span: float) -> Self:
        """With round ends, and a tick at 0."""
        known = [0.0, *values]
        span = max(max(known) - min(known), least_span)
        decade = 10 ** math.floor(math.log10(span / 4))
        step = next(decade * each for each in (1, 2, 5, 10) if span / (decade * each) <= 5)
        first, last = math.floor(min(known) / step), math.ceil(max(known) / step)
        steps = range(first, max(last, first + 1) + 1)
        ticks = {n * step: f"{n * step:g}".replace("-", "\N{MINUS SIGN}") for n in steps}
        return cls(min(ticks), max(ticks), ticks)

    @classmethod
    def of_confidence(cls, people: Sequence[StandIn]) -> Self:
        """Its values are `bend`'s. It always has room for 1% and 90%."""
        seen = [logit(0.005), logit(0.93), *(step for each in people for step in each.path)]
        low, high = bend(min(seen)) - 0.05, bend(max(seen)) + 0.05
        ticks: dict[float, str] = {}
        for chance in _CHANCES:
            at = bend(logit(chance))
            if low <= at <= high and all(abs(at - tick) > (high - low) / 13 for tick in ticks):
                ticks[at] = show_chance(chance).replace(".0e", "e")
        return cls(low, high, ticks)

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def show_ratio(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio >= 0.1 else f"{ratio:.2g}"


def bend(log_odds: float) -> float:
    """Even in log-odds near 50% and ever tighter beyond, so one deep fall flattens nothing."""
    return math.asinh(log_odds / _KNEE)
