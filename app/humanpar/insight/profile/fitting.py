"""The job that fits a claim's profile. It holds no transaction while the sampler runs."""

import threading
from functools import partial

from humanpar.claims.tables import Claim
from humanpar.insight.profile.apart import SAMPLER, Stopped
from humanpar.insight.profile.tables import StoredProfile
from humanpar.insight.stored import of_claims
from humanpar.store.database import Store
from humanpar.store.jobs import Job, enqueue
from humanpar.store.tables import get, now


def fit_profile(store: Store, claim_id: str, stopping: threading.Event) -> None:
    from humanpar.insight.profile.profiling import Profiling

    with store.read() as db:
        before, claim = db.get_one(StoredProfile, claim_id), get(db, Claim, claim_id)
        if not before.is_waiting:
            return
        asked, entry, records = before.asked, claim.entries, of_claims(db, [claim])
    profiling = Profiling(records, records.subjects[0])
    if before.profile and before.profile.overall and before.digest == profiling.digest():
        profile = profiling.relabel(before.profile)
    else:
        try:
            # A new seed for each request gives a bad fit another chance.
            profile = profiling.fit(asked, partial(SAMPLER.sample, stopping=stopping))
        except Stopped:
            with store.begin(needs_key=False) as db:
                enqueue(db, Job.FIT_PROFILE, claim_id)
            return
    with store.begin() as db:
        stored = db.get_one(StoredProfile, claim_id)
        # Another worker may have finished a later request first.
        if stored.answered < asked:
            stored.answered, stored.entry, stored.fitted_at = asked, entry, now()
            stored.digest, stored.profile = profiling.digest(), profile
