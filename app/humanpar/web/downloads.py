"""A history as a file."""

import csv
import io

from fastapi import Response

from humanpar.protocol.rivals import Verdict
from humanpar.schemas.claims import History

_FIELDS = (
    "number",
    "kind",
    "recorded_at",
    "challenge",
    "challenger",
    "questions",
    "subject_mean",
    "human_mean",
    "confidence",
    "log_odds",
    "reason",
    "ledger_index",
)
_OF_CORRECTION = ("corrects", "cause", "public_reason")


def as_csv(history: History) -> Response:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["subject", "prior", *_FIELDS, *Verdict, "caveats", *_OF_CORRECTION])
    for entry in history.history:
        fields = entry.model_dump(mode="json")
        figures = [fields[name] for name in _FIELDS]
        verdicts = [entry.verdicts[verdict] for verdict in Verdict]
        row = [history.subject, history.prior, *figures, *verdicts, " ".join(entry.caveats)]
        row += [(fields["correction"] or {}).get(name) for name in _OF_CORRECTION]
        table.writerow(map(_inert, row))
    # The mark is how Excel knows that it is UTF-8.
    return _attachment(text.getvalue().encode("utf-8-sig"), history, "csv", "text/csv")


def as_json(history: History) -> Response:
    return _attachment(
        history.model_dump_json(indent=2).encode(), history, "json", "application/json"
    )


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _attachment(content: bytes, history: History, suffix: str, media_type: str) -> Response:
    disposition = f'attachment; filename="{history.claim_id}.{suffix}"'
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
