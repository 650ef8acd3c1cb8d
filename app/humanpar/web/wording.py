"""The protocol's terms, as the pages put them."""

import re

CAVEATS = {
    "self-run": "The lab or developer was also the challenger, an assessor or an operator.",
    "pilot-reference": "There was no panel, so the pilot's people were the yardstick too.",
    "screened": "The challenger tried the questions on this or a similar system first.",
    "unanswered": "Some questions scored 0 because no answer came.",
    "seal-warning": "The system behind the endpoint may have changed.",
    "declared-prior": "The prior was stated, not worked out.",
    "assumed-baseline": "Some baseline questions had no pilot, so people's score was assumed.",
    "imported": "The results were collected elsewhere.",
    "simulated": "The people, graders or subject were simulated.",
}
VERDICTS = {
    "human_level": "Does as well as an average person, in every area.",
    "falls_short": "Is weaker than people, in some areas or in all.",
    "lacks_generality": "Fails outright at some kinds of question.",
}
STOPS = {
    "above": "Confidence reached the upper level.",
    "below": "Confidence fell to the lower level.",
    "max_questions": "It had sent as many questions as it could.",
    "none_left": "No question was left to choose.",
    "operator": "The operator stopped it:",
    "deadline": "Its deadline passed.",
}
TONES = {
    "good": (
        "viable",
        "approved",
        "decided",
        "closed",
        "scored",
        "sealed",
        "complete",
        "finished",
        "stands",
    ),
    "busy": (
        "piloting",
        "answering",
        "grading",
        "running",
        "requested",
        "awaiting_approval",
        "reviewing",
    ),
    "poor": ("too_hard", "too_easy", "inconsistent", "insufficient", "refused", "declined"),
    "alarm": (
        "seal_broken",
        "paused",
        "not_run",
        "excluded",
        "revoked",
        "retired",
        "voided",
        "wrong",
    ),
}
_WHO = {"service": "HumanPar", "respondents": "respondents", "graders": "graders"}
# The services' remedies name routes, which mean nothing to somebody looking at a page.
_ROUTE = re.compile(r"(?::| with|,? see)? (?:GET|POST|PUT|PATCH|DELETE) /v1/[\w/-]+")


def in_words(term: str) -> str:
    return term.replace("_", " ")


def tone_of(term: str) -> str:
    return next((tone for tone, terms in TONES.items() if term in terms), "plain")


def who(awaited: str) -> str:
    return _WHO.get(awaited, f"the {awaited}")


def without_routes(sentence: str) -> str:
    return _ROUTE.sub("", sentence)
