import math
import runpy
from dataclasses import replace

import numpy as np
import pytest

from humanpar.insight.simulation import summaries
from humanpar.insight.simulation.kinds import KINDS
from humanpar.insight.simulation.pools import draw_pool
from humanpar.insight.simulation.runs import Run, Scene, Step, draw_scene, until_decided
from humanpar.insight.simulation.service import simulate
from humanpar.protocol.policy import Policy
from humanpar.schemas.simulations import Design, Outcome
from humanpar.studies.evaluation import evaluate
from humanpar.studies.reading import read_study
from tests.support.shared import ROOT
from tests.support.studies import people, write_study

POLICY = Policy(areas=("arithmetic", "language"))
SMALL = Design(questions=8, max_challenges=6, challengers=4)


def test_a_path_is_what_evaluating_the_same_scores_gives(tmp_path):
    scene = draw_scene(KINDS["near-the-border"], SMALL, POLICY, 0)
    pool, questions, scores = scene.pool, [], []
    for (challenge, place), mean in np.ndenumerate(pool.panel):
        name, right = f"q{challenge}-{place}", round(20 * mean)
        area = POLICY.areas[pool.area[challenge, place]]
        questions.append(f"{name},c{challenge},by{pool.challenger[challenge]},{area}")
        scores += [*people(name), *people(name, right, 20 - right, "panel")]
        scores.append(f"{name},it,subject,{100 * scene.scores[challenge, place]}")
    write_study(tmp_path, questions, scores, "prior: 0.15\nareas: [arithmetic, language]")

    [subject] = evaluate(read_study(tmp_path)).report.subjects

    steps = list(scene.whole_steps())[1:]
    assert not pool.counts.all()
    assert [s.confidence for s in steps] == pytest.approx([e.confidence for e in subject.history])
    assert steps[-1].questions == sum(entry.questions for entry in subject.history)


def test_an_adaptive_trial_that_sends_everything_ends_where_whole_challenges_do():
    kind, adaptive = KINDS["weak-in-one-area"], SMALL.model_copy(update={"adaptive": True})
    by_challenge = list(draw_scene(kind, SMALL, POLICY, 1).steps())
    by_question = list(draw_scene(kind, adaptive, POLICY, 1).steps())

    assert [step.questions for step in by_question] == list(range(by_challenge[-1].questions + 1))
    assert by_question[-1] == pytest.approx(by_challenge[-1])


def furthest_moves(kind, design, runs):
    """Each run's changes in log-odds, where people's true scores are as the model supposes."""
    rng = np.random.default_rng(1)
    for number in range(runs):
        pool = draw_pool(design, POLICY, rng)
        truth = rng.beta(20 * pool.panel + 0.8, 20 * (1 - pool.panel) + 0.2).clip(1e-9, 1 - 1e-9)
        pool = replace(pool, truth=truth)
        scores = KINDS[kind].draw(POLICY.areas, rng).scores(pool, design, rng)
        path = [step.confidence for step in Scene(design, pool, scores, number).steps()]
        yield [math.log(each / (1 - each)) for each in (min(path), max(path))]


@pytest.mark.parametrize(
    ("adaptive", "runs"), [(False, 150), pytest.param(True, 80, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("kind", ["any-rival", "average-person"])
def test_the_odds_move_k_fold_the_wrong_way_at_most_once_in_k(kind, adaptive, runs):
    design = SMALL.model_copy(update={"prior": 0.5, "adaptive": adaptive})
    lowest, highest = np.transpose(list(furthest_moves(kind, design, runs)))
    wrong_way = highest if kind == "any-rival" else -lowest

    shares = {k: np.mean(wrong_way >= math.log(k)) for k in (1.5, 2, 4, 10)}
    assert all(share <= 1 / k for k, share in shares.items()), shares
    assert shares[2] > 0.03, "the simulation is too weak to test the bound"


@pytest.mark.parametrize(
    ("path", "outcome", "steps"),
    [
        ([0.15, 0.9, 0.001], Outcome.REACHED, 2),
        ([0.15, 0.5, 0.01, 0.95], Outcome.SANK, 3),
        ([0.15, 0.89, 0.011], Outcome.UNDECIDED, 3),
    ],
)
def test_the_first_level_met_decides(path, outcome, steps):
    run = until_decided((Step(n, n, each) for n, each in enumerate(path)), Design())
    assert (run.outcome, len(run.steps)) == (outcome, steps)


def test_a_bill_counts_failed_drafts_and_an_adaptive_trials_whole_pool():
    scene = draw_scene(KINDS["average-person"], SMALL, POLICY, 0)
    scene = replace(scene, pool=replace(scene.pool, drafts=np.array([12, 27, 40, 55, 70, 81])))
    run = Run(Outcome.SANK, [Step(2, 15, 0.001)])
    adaptive = replace(scene, design=SMALL.model_copy(update={"adaptive": True}))

    by_challenge, by_question = summaries.bill_of(scene, run), summaries.bill_of(adaptive, run)

    assert (by_challenge.answers, by_challenge.people) == (20 * (27 + 16), 20 * (4 + 2))
    assert (by_question.answers, by_question.people) == (20 * (81 + 48), 20 * (11 + 6))
    assert by_question.questions == 15


@pytest.mark.parametrize(
    ("undecided", "expected"),
    [
        (0, [(5, False), (50, False), (95, False)]),
        (5, [(5, False), (50, False), (95, False)]),
        (6, [(5, False), (50, False), (200, True)]),
        (51, [(5, False), (200, True), (200, True)]),
        (100, [(200, True)] * 3),
    ],
)
def test_undecided_runs_are_not_dropped_from_a_range(undecided, expected):
    decided = 100 - undecided
    used = [200] * undecided + list(range(1, decided + 1))
    need = summaries.need_of(used, [True] * undecided + [False] * decided)
    assert [(amount.value, amount.or_more) for _, amount in need] == expected


def test_a_share_has_its_exact_interval():
    none = summaries.share_of([False] * 20)
    assert (none.low, none.high) == (0, pytest.approx(1 - 0.025 ** (1 / 20)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_runs_with_one_area_and_one_question(kind):
    design = Design(questions=1, max_challenges=1, runs=2)
    result = simulate(KINDS[kind], design, Policy(areas=("only",)))
    assert result.outcomes[Outcome.UNDECIDED].runs == 2
    assert result.needs.challenges.median.or_more


def test_strong_and_weak_systems_are_told_apart_and_a_seed_repeats():
    design = Design(questions=16, max_challenges=50, runs=8)
    good, bad, again = (
        simulate(KINDS[name], design, POLICY)
        for name in ("better-person", "fails-whatever-is-new", "fails-whatever-is-new")
    )
    other = simulate(KINDS["fails-whatever-is-new"], design.model_copy(update={"seed": 1}), POLICY)

    assert good.outcomes[Outcome.REACHED].share == good.decided[-1].reached > 0.7
    assert bad.outcomes[Outcome.SANK].share == 1
    assert bad.needs.challenges.median.value == 1
    assert bad == again
    assert bad.paths != other.paths


def test_the_benchmark_pairs_each_adaptive_trial_with_its_own_pool():
    benchmark = runpy.run_path(str(ROOT / "benchmarks/calibration.py"))
    kind, design = KINDS["fails-whatever-is-new"], Design(max_challenges=8, runs=4)

    measured = benchmark["measure"](kind, design, 4, 3)

    assert benchmark["errors"](measured)[2:] == [
        "0/4 (0-60%)",
        "4/4 (40-100%)",
        "0/3 (0-71%)",
        "3/3 (29-100%)",
    ]
    trials = simulate(kind, design.model_copy(update={"adaptive": True, "runs": 3}), Policy())
    assert [e.questions for e in measured.adaptive] == [p.questions[-1] for p in trials.paths]
    *_, ratio, _, same, neither, opposite = benchmark["savings"](measured)
    assert float(ratio) < 0.5
    assert (same, neither, opposite) == ("3/3", "0", "0")
