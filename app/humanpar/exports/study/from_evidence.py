"""A study made of nothing but a history, so that it tells its reader nothing new."""

from humanpar.exports.study.draft import Draft
from humanpar.exports.study.standing import by_challenge
from humanpar.protocol.caveats import Caveat
from humanpar.protocol.policy import LOWEST_HUMAN_MEAN, Policy
from humanpar.schemas.claims import History

# Every row has been found fair already, so the policy must turn none away.
_LETS_ALL_IN = {
    "min_respondents": 1,
    "min_human_mean": LOWEST_HUMAN_MEAN,
    "max_human_mean": 99.999999999,
}


def draft_of(history: History, policy: Policy) -> Draft:
    simulated = Caveat.SIMULATED in history.caveats
    name = f"{history.subject} (evidence rows only)"
    draft = Draft(name, history.prior, policy.model_copy(update=_LETS_ALL_IN), simulated)
    subject = draft.names["subject"].of(history.claim_id, history.subject)
    for challenge_id, entries in by_challenge(history).items():
        challenge = draft.names["challenge"].of(challenge_id, entries[0].challenge)
        source = {"challenge": challenge, "challenger": entries[0].challenger}
        for entry in entries:
            had_panel = Caveat.PILOT_REFERENCE not in entry.caveats
            for row in sorted(entry.evidence):
                question = {"question": f"row-{len(draft.questions) + 1:04}"}
                people = {"kind": "human", "score": _points(row.m), "count": row.n}
                draft.questions.append({**question, **source, "area": row.area})
                draft.scores += [
                    {**question, **people, "phase": phase}
                    for phase in (("pilot", "panel") if had_panel else ("pilot",))
                ]
                draft.scores.append(
                    {**question, "respondent": subject, "kind": "subject", "score": _points(row.y)}
                )
    return draft


def _points(share: float) -> float:
    return round(100 * share, 12)
