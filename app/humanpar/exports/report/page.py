"""The report as HTML that needs nothing else, and runs nothing."""

from importlib.metadata import version

from humanpar.claims.histories import scores_by_area
from humanpar.exports.chart import figure
from humanpar.exports.rendering import render
from humanpar.exports.report import methods
from humanpar.exports.report.contents import Contents, Line
from humanpar.exports.report.phrases import people
from humanpar.store.tables import now


def methods_of(contents: Contents) -> str:
    return methods.paragraph(contents, version("humanpar"))


def html(contents: Contents) -> str:
    items = contents.items
    return render(
        "report.html",
        **vars(contents),
        chart=figure(contents.standing.prior, contents.history),
        areas=scores_by_area(contents.rows, contents.policy.areas),
        challenges=len({item.challenge for item in items}),
        challengers=len({item.challenger for item in items}),
        compared_with=people({said.simulated for item in items for said in item.reference}),
        reason_for=_reason,
        methods=methods_of(contents),
        version=version("humanpar"),
        made_at=now(),
    )


def _reason(line: Line) -> str:
    return line.reason.replace(" where people scored ", f" where {people(line.simulated)} scored ")
