"""Scoring by key. A key never guesses: what it cannot read with certainty goes to graders.

Each kind sets aside framing that is known to be harmless, and then demands that all the rest be
exactly one thing that it can read.
"""

from humanpar.protocol.keys.choice import score_choice
from humanpar.protocol.keys.number import score_number
from humanpar.protocol.keys.text import score_text
from humanpar.protocol.rubrics import ChoiceRubric, NumberRubric, Rubric, TextRubric


def score_by_key(rubric: Rubric, answer: str) -> float | None:
    """The score of an answer that `final_answer` has converted, or None if graders must decide."""
    answer = answer.strip()
    if not answer:
        return 0.0
    if isinstance(rubric, ChoiceRubric):
        return score_choice(rubric, answer)
    if isinstance(rubric, NumberRubric):
        return score_number(rubric, answer)
    if isinstance(rubric, TextRubric):
        return score_text(rubric, answer)
    return None
