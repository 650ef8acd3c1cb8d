"""An Inspect log's samples, as a subject's answers."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from humanpar.errors import Invalid
from humanpar.files.cells import quoted
from humanpar.files.inspect_logs import Log, Sample
from humanpar.schemas.studies import ColumnView, Use
from humanpar.studies.adding.gathering import Gathered, Given, Place

# Inspect's own reading of its marks: correct, partial, incorrect and no answer.
_MARKS = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


def add_log(name: str, log: Log, gathered: Gathered) -> list[ColumnView]:
    """What was done with each of its fields."""
    options, scorers = gathered.options, dict[str, None]()
    samples = [(_slim(sample), _scores(sample)) for sample in _samples_of(name, log)]
    for _, scores in samples:
        scorers |= dict.fromkeys(scores)
    scorer = None if options.by_key else _chosen(name, list(scorers), options.scorer)
    if log.status != "success":
        gathered.warnings.append(
            f"{name}: The run's status is {quoted(log.status)}, so it may lack some samples."
        )
    for sample, scores in samples:
        place = Place(name, f"sample {quoted(str(sample.id))} in epoch {sample.epoch}")
        question = gathered.questions.named(str(sample.id))
        score = _points(scores.get(scorer or ""), place)
        if sample.has_failed or sample.invalidation is not None:
            reason = "ended in an error" if sample.has_failed else "invalidated"
            gathered.leave_out("sample", reason, place)
        elif question is None:
            gathered.leave_out("sample", "no such question", place)
        elif score is None and sample.reply is None:
            gathered.leave_out("sample", "never answered", place)
        else:
            given = Given(
                question, options.subject or log.model, "subject", answer=sample.reply or ""
            )
            if score is None:
                gathered.add_unscored(given, place, may_be_a_number=False)
            else:
                gathered.add_scored(replace(given, score=score), place)
    ids = list(dict.fromkeys(str(sample.id) for sample, _ in samples))
    return [
        ColumnView(column="eval.model", use=Use.RESPONDENT, examples=[log.model]),
        ColumnView(column="id", use=Use.QUESTION, examples=ids[:3]),
        ColumnView(column="output", use=Use.ANSWER),
        *(
            ColumnView(column=f"scores.{each}", use=Use.SCORE if each == scorer else Use.IGNORED)
            for each in scorers
        ),
    ]


def _samples_of(name: str, log: Log) -> Iterator[Sample]:
    try:
        yield from log.samples
    except Invalid as error:
        raise error.at(name) from error


def _slim(sample: Sample) -> Sample:
    """Attachments hold every image, and would fill the memory if they were all kept."""
    if (reply := sample.reply) is not None and sample.attachments:
        sample.output.completion = reply
    sample.attachments = {}
    return sample


def _scores(sample: Sample) -> dict[str, object]:
    """A scorer that gives several values has a name for each, as in `rubric.accuracy`."""
    scores: dict[str, object] = {}
    for scorer, score in (sample.scores or {}).items():
        if isinstance(score.value, dict):
            scores |= {f"{scorer}.{part}": value for part, value in score.value.items()}
        elif not (isinstance(score.value, float) and math.isnan(score.value)):
            scores[scorer] = score.value
    return scores


def _chosen(name: str, scorers: list[str], wanted: str | None) -> str | None:
    if wanted in scorers or (wanted is None and len(scorers) < 2):
        return wanted or next(iter(scorers), None)
    listed = ", ".join(map(quoted, scorers[:20])) or "none"
    raise Invalid(
        f"It has no scorer {quoted(wanted)}." if wanted else "It has several scorers.",
        f"Name the scorer to use ({listed}), or score by the study's keys.",
    ).at(name)


def _points(value: object, place: Place) -> float | None:
    """None if the sample was not scored."""
    share = value
    if isinstance(value, str):
        share = _MARKS.get(value, _WORDS.get(value.casefold()))
        with suppress(ValueError):
            share = float(value)
    if value is None or (isinstance(share, float) and math.isnan(share)):
        return None
    if isinstance(share, int | float) and 0 <= share <= 1:
        return round(100.0 * share, 10)
    raise Invalid(
        f"The score {quoted(str(value))} is neither one of Inspect's marks nor from 0 to 1.",
        "Name another scorer, or score by the study's keys.",
    ).at(str(place))
