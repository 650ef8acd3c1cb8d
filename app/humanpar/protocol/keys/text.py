"""A text key knows only the answers that its rubric lists."""

from humanpar.protocol.keys.framing import mentions, statements
from humanpar.protocol.keys.phrases import gist, matching
from humanpar.protocol.plaintext import one_line
from humanpar.protocol.rubrics import TextRubric


def score_text(rubric: TextRubric, answer: str) -> float | None:
    points = {one_line(rejected): 0.0 for rejected in rubric.reject}
    points |= {one_line(accepted.answer): accepted.points for accepted in rubric.accept}
    for statement in statements(answer):
        if scores := matching(statement.text, points):
            reasoning = statement.reasoning.casefold()
            scores |= {score for text, score in points.items() if mentions(reasoning, gist(text))}
            return scores.pop() if len(scores) == 1 else None
    return None
