"""How often simulated systems reach 90% or sink to 1%, and how many questions adaptive trials save.

Each adaptive trial has the same pool and the same answers as one of the runs of whole challenges.
"""

import argparse
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from humanpar.insight.simulation.kinds import KINDS, Kind
from humanpar.insight.simulation.runs import Scene, draw_scene, until_decided
from humanpar.insight.simulation.summaries import share_of
from humanpar.protocol.policy import Policy
from humanpar.schemas.simulations import Design, Outcome

# The model's promises are about these two, so they get more runs.
PROMISED, TIMES_AS_MANY = ("average-person", "any-rival"), 3
USUAL_KINDS = (
    "average-person",
    "better-person",
    "unrelated-errors",
    "near-the-border",
    "very-uneven",
    "any-rival",
    "little-short-everywhere",
    "weak-in-one-area",
    "blind-spot-within-one-area",
    "rare-blind-spot-within-one-area",
    "weak-in-two-areas",
    "short-in-three-areas",
    "superhuman-and-poor",
    "scattered-blind-spots",
    "masked-blind-spots",
)
SCORINGS = {"right-or-wrong": False, "partial-credit": True}
# A claim this low is followed no further.
HOPELESS = 1e-9


@dataclass(frozen=True)
class Ending:
    """The first decision and the questions that it took, and which levels were ever met."""

    outcome: Outcome
    questions: int
    reached: bool
    sank: bool


@dataclass(frozen=True)
class Measured:
    kind: Kind
    whole: list[Ending]
    adaptive: list[Ending]


def whole(scene: Scene) -> Ending:
    """Challenges can keep coming after a decision, so a claim may meet both levels."""
    design, steps = scene.design, []
    for step in scene.whole_steps():
        steps.append(step)
        if step.confidence < HOPELESS:
            break
    first, path = until_decided(steps, design), [step.confidence for step in steps]
    reached, sank = max(path) >= design.stop_above, min(path) <= design.stop_below
    return Ending(first.outcome, first.last.questions, reached, sank)


def adaptive(scene: Scene) -> Ending:
    run = until_decided(scene.adaptive_steps(), scene.design)
    outcome = run.outcome
    return Ending(outcome, run.last.questions, outcome is Outcome.REACHED, outcome is Outcome.SANK)


def measure(kind: Kind, design: Design, runs: int, adaptive_runs: int) -> Measured:
    measured = Measured(kind, [], [])
    for number in range(runs):
        scene = draw_scene(kind, design, Policy(), number)
        measured.whole.append(whole(scene))
        if number < adaptive_runs:
            measured.adaptive.append(adaptive(scene))
    return measured


def errors(measured: Measured) -> list[str]:
    cells = [measured.kind.name, str(measured.kind.claim)]
    for endings in (measured.whole, measured.adaptive):
        cells += [_share([e.reached for e in endings]), _share([e.sank for e in endings])]
    return cells


def savings(measured: Measured) -> list[str]:
    """An undecided run counts as having used its whole pool."""
    pairs = list(zip(measured.whole, measured.adaptive, strict=False))
    by_whole, by_adaptive = (fmean(e.questions for e in side) for side in zip(*pairs, strict=True))
    decisions = [{a.outcome, b.outcome} for a, b in pairs]
    return [
        measured.kind.name,
        f"{by_whole:,.0f}",
        f"{by_adaptive:,.0f}",
        f"{by_adaptive / by_whole:.2f}",
        f"{median(b.questions / a.questions for a, b in pairs):.2f}",
        f"{sum(len(each) == 1 for each in decisions)}/{len(pairs)}",
        str(decisions.count({Outcome.UNDECIDED})),
        str(decisions.count({Outcome.REACHED, Outcome.SANK})),
    ]


def _share(happened: Sequence[bool]) -> str:
    share = share_of(happened)
    return f"{share.runs}/{len(happened)} ({100 * share.low:.0f}-{share.high:.0%})"


def _print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{title}\n")
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def report(scoring: str, results: Sequence[Measured]) -> None:
    _print_table(
        f"Simulated, {scoring}: runs that met each level, with exact 95% intervals",
        ["Kind", "Claim", "Whole: 90%", "Whole: 1%", "Adaptive: 90%", "Adaptive: 1%"],
        map(errors, results),
    )
    _print_table(
        f"Simulated, {scoring}: mean questions to a decision, and how the decisions compare",
        ["Kind", "Whole", "Adaptive", "Ratio", "Median ratio", "Same", "Neither", "Opposite"],
        map(savings, results),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=USUAL_KINDS, metavar="KIND")
    parser.add_argument("--scorings", nargs="+", choices=SCORINGS, default=list(SCORINGS))
    parser.add_argument("--runs", type=int, default=100, help="of whole challenges, for each kind")
    parser.add_argument("--adaptive-runs", type=int, default=20, help="for each kind")
    parser.add_argument("--max-challenges", type=int, default=Design().max_challenges)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not 1 <= options.adaptive_runs <= options.runs:
        parser.error("--adaptive-runs must be from 1 to --runs")
    shared = {"max_challenges": options.max_challenges, "seed": options.seed}
    for scoring in options.scorings:
        design, results = Design(partial_credit=SCORINGS[scoring], **shared), []
        for name in options.kinds:
            times = TIMES_AS_MANY if name in PROMISED else 1
            runs = times * options.runs, times * options.adaptive_runs
            results.append(measure(KINDS[name], design, *runs))
            print(f"{time.process_time():4.0f} CPU s: {scoring}, {name}", file=sys.stderr)
        report(scoring, results)


if __name__ == "__main__":
    main()
