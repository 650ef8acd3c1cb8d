"""What an update, a page of history and a verification cost, in stores of three sizes."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from sqlalchemy import func, select

from benchmarks.speed.stores import scratch, served
from humanpar.accounts.service import operator_token
from humanpar.claims import entries
from humanpar.claims.tables import Claim, HistoryEntry
from humanpar.files.writing import csv_of
from humanpar.participation.tables import Grade
from humanpar.protocol.policy import DEFAULT_AREAS
from humanpar.questions.tables import Challenge
from humanpar.schemas.claims import EntryKind
from humanpar.store.database import Store
from tests.support.client import User
from tests.support.serving import environment_of, http_client

QUESTIONS, PEOPLE, GRADERS, RUNS = 5, 66, 3, 31


@dataclass
class Costs:
    challenges: int
    grades: int
    update: float
    history: float
    bundle: int
    verify: float


class Undo(Exception):
    pass


def measure(asked):
    most = max(round(1000 * asked.share), 100)
    tiny, small, large = (costs(challenges) for challenges in (10, most // 10, most))
    yield (
        f"An update: {tiny.update * 1000:.1f} ms after 10 challenges, and "
        f"{large.update / tiny.update:.2f} times that after {large.challenges:,}."
    )
    yield (
        f"A page of history: {small.history * 1000:.1f} ms among {small.grades:,} grades, and "
        f"{large.history / small.history:.2f} times that among {large.grades:,}."
    )
    yield (
        f"Verifying a bundle: {small.verify:.1f} s, and {large.verify / small.verify:.1f} times "
        f"that for one {large.bundle / small.bundle:.1f} times the size."
    )


def costs(challenges):
    with scratch() as settings:
        folder = settings.home.parent
        write_study(folder / "study", challenges)
        run(settings, "import", folder / "study")
        run(settings, "audit", "export", "--out", bundle := folder / "bundle.zip")
        verify = timed(run, settings, "audit", "verify", bundle)
        with Store(settings) as store:
            with store.begin() as db:
                token, claim_id = operator_token(db), db.scalar(select(Claim.id))
                grades = db.scalar(select(func.count()).select_from(Grade))
            with served(settings) as address, http_client(address) as http:
                page = f"/claims/{claim_id}/history"
                get = User(http, token).get
                history = median(timed(get, page, limit=10) for _ in range(RUNS))
            update = median(time_update(store) for _ in range(RUNS))
        return Costs(challenges, grades, update, history, bundle.stat().st_size, verify)


def time_update(store):
    """The model's arithmetic, the history's entry and the ledger's, then rolled back."""
    with suppress(Undo), store.begin() as db:
        last = db.scalar(select(HistoryEntry).order_by(HistoryEntry.number.desc()).limit(1))
        claim, challenge = db.get(Claim, last.claim_id), db.get(Challenge, last.challenge_id)
        terms = {"trial_id": "trial_0", "kind": EntryKind.UPDATE, "caveats": [], "commitments": {}}
        seconds = timed(entries.append, db, claim, challenge, rows=last.evidence, **terms)
        raise Undo
    return seconds


def write_study(folder, challenges):
    folder.mkdir()
    (folder / "study.yaml").write_text("simulated: true")
    asked = [(f"q{c}-{n}", c) for c in range(challenges) for n in range(QUESTIONS)]
    questions = ((q, f"c{c}", f"lab {c % 20}", DEFAULT_AREAS[c % 10]) for q, c in asked)
    header = "question", "challenge", "challenger", "area"
    (folder / "questions.csv").write_bytes(csv_of(header, questions))
    scores = (
        (q, f"p{who}", "human" if who else "subject", 0 if who % 6 == 1 else 100, f"g{grader}")
        for q, _ in asked
        for who in range(PEOPLE + 1)
        for grader in range(GRADERS)
    )
    header = "question", "respondent", "kind", "score", "grader"
    (folder / "scores.csv").write_bytes(csv_of(header, scores))


def run(settings, *arguments):
    command = [sys.executable, "-m", "humanpar", *arguments, "--json"]
    environment = os.environ | environment_of(settings)
    subprocess.run(command, check=True, env=environment, capture_output=True)


def timed(work, *arguments, **more):
    began = time.perf_counter()
    work(*arguments, **more)
    return time.perf_counter() - began
