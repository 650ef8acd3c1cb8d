"""Confidence in words."""

import math
from collections.abc import Sequence

from humanpar.protocol.confidence import Belief
from humanpar.protocol.evidence import Row, human_mean, subject_mean

# A change in log-odds smaller than this is not worth calling a move.
_SLIGHT = 0.005


def show_chance(chance: float) -> str:
    """A probability for reading, which is never 0% or 100%."""
    if chance < 1e-4:
        digits, exponent = f"{chance:.1e}".split("e")
        return f"{digits}e{int(exponent)}"
    if chance > 0.99999:
        return ">99.999%"
    percent = 100 * chance
    places = max(1, 1 - math.floor(math.log10(min(percent, 100 - percent))))
    return f"{percent:.{places}f}".rstrip("0").rstrip(".") + "%"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def explain(before: Belief, after: Belief, rows: Sequence[Row]) -> str:
    """One sentence on why a challenge moved confidence, from the rivals that it moved most."""
    was, now = show_chance(before.confidence), show_chance(after.confidence)
    if not rows:
        return f"Confidence stayed at {now}: no question counted as evidence."
    scores = (
        f"the subject scored {subject_mean(rows):.0f} where people scored "
        f"{human_mean(rows):.0f} on {counted(len(rows), 'question')}"
    )
    [(heaviest, chance)] = after.heaviest(1)
    standing = f"the heaviest rival is '{heaviest.words}' ({show_chance(chance)})"
    move = after.log_odds - before.log_odds
    if abs(move) < _SLIGHT:
        return f"Confidence stayed near {now}: {scores}, which barely bears on it; {standing}."
    # Each rival's change in odds against the claim, on a scale that cannot overflow.
    early, late = math.exp(min(move, 0)), math.exp(min(-move, 0))
    shift = {
        rival: late * _share(after, after.rivals[rival]) - early * _share(before, was_chance)
        for rival, was_chance in before.rivals.items()
    }
    if move > 0:
        cause = f"counts most against '{min(shift, key=shift.__getitem__).words}'; {standing}"
        return f"Confidence rose from {was} to {now}: {scores}, which {cause}."
    gainer = max(shift, key=shift.__getitem__)
    cause = (
        f"favours the heaviest rival, '{gainer.words}' ({show_chance(chance)})"
        if gainer == heaviest
        else f"favours '{gainer.words}'; {standing}"
    )
    return f"Confidence fell from {was} to {now}: {scores}, which {cause}."


def _share(belief: Belief, chance: float) -> float:
    return chance / sum(belief.rivals.values())
