"""Which function does each job."""

import threading
from collections.abc import Callable

from sqlalchemy.orm import Session

from humanpar.games import machines, referee
from humanpar.insight.profile import fitting
from humanpar.insight.profile import service as profiles
from humanpar.insight.warning import delivery, watching
from humanpar.pilots import service as pilots
from humanpar.store import scrubbing
from humanpar.store.database import Store
from humanpar.store.jobs import Job
from humanpar.store.worker import Handler
from humanpar.workflows import (
    adaptive_closing,
    asking,
    baseline,
    closing,
    contests,
    copies,
    disputes,
    panels,
)


def _in_one_transaction(advance: Callable[[Session, str], None]) -> Handler:
    def handle(store: Store, target_id: str, _: threading.Event) -> None:
        with store.begin() as db:
            advance(db, target_id)

    return handle


HANDLERS: dict[Job, Handler] = {
    Job.RUN_SUBJECT: asking.run_subject,
    Job.ADVANCE_PILOT: _in_one_transaction(pilots.advance),
    Job.ADVANCE_PANEL: _in_one_transaction(panels.advance),
    Job.ADVANCE_BASELINE_RUN: _in_one_transaction(baseline.advance),
    Job.ADVANCE_TRIAL: _in_one_transaction(closing.advance),
    Job.ADVANCE_ADAPTIVE_TRIAL: _in_one_transaction(adaptive_closing.advance),
    Job.ADVANCE_CONTEST: _in_one_transaction(contests.advance),
    Job.ADVANCE_DISPUTE: _in_one_transaction(disputes.advance),
    Job.COMPARE_PAGES: copies.compare_pages,
    Job.WANT_PROFILE: _in_one_transaction(profiles.ask_if_automatic),
    Job.FIT_PROFILE: fitting.fit_profile,
    Job.CHECK_WARNINGS: watching.check_warnings,
    Job.DELIVER_WEBHOOK: delivery.deliver,
    Job.SCRUB: scrubbing.settle_as_job,
    Job.REFEREE_GAME: _in_one_transaction(referee.look_in),
    Job.PLAY_GAME: machines.play,
}
