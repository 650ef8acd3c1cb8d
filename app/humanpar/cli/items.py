from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from humanpar.cli.output import JsonFlag, note, print_json, write_file
from humanpar.cli.studies import StudyFolder, check_plot

if TYPE_CHECKING:
    from humanpar.insight.records import Records

commands = typer.Typer()

PlotFile = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", help="Draw the estimates, as PNG, SVG or PDF."),
]


class Model(StrEnum):
    """`ItemModel` again, since importing the schemas would slow every command's start."""

    RASCH = "rasch"
    TWO_PL = "2pl"


@commands.command()
def items(
    study: StudyFolder,
    model: Annotated[
        Model, typer.Option(help="Under rasch, linked questions share one discrimination.")
    ] = Model.TWO_PL,
    details: Annotated[bool, typer.Option("--details", help="Show every question.")] = False,
    as_json: JsonFlag = False,
    plot: PlotFile = None,
) -> None:
    """Estimate each question's difficulty and discrimination, and flag suspect keys."""
    from humanpar.cli.item_reports import print_questions
    from humanpar.insight.items.questions import report_on_questions
    from humanpar.schemas.items import ItemModel

    check_plot(plot)
    name, records = _read(study)
    report = report_on_questions(records, ItemModel(model))
    if plot:
        from humanpar.studies.item_plots import plot_questions

        _save(plot, plot_questions(name, report, plot))
    if as_json:
        print_json({"study": name} | report.model_dump(mode="json"))
    else:
        print_questions(name, report, every_row=details)


@commands.command()
def graders(study: StudyFolder, as_json: JsonFlag = False, plot: PlotFile = None) -> None:
    """Estimate each grader's severity and spread, and flag the harsh, lenient and erratic."""
    from humanpar.cli.item_reports import print_graders
    from humanpar.insight.items.graders import report_on_graders

    check_plot(plot)
    name, records = _read(study)
    report = report_on_graders(records)
    if plot:
        from humanpar.studies.item_plots import plot_graders

        _save(plot, plot_graders(name, report, plot))
    if as_json:
        print_json({"study": name} | report.model_dump(mode="json"))
    else:
        print_graders(name, report)


def _read(folder: Path) -> "tuple[str, Records]":
    from humanpar.studies.reading import read_study
    from humanpar.studies.records import records_of

    study = read_study(folder)
    for warning in study.warnings:
        note(f"Warning: {warning}")
    return study.name, records_of(study)


def _save(path: Path, picture: bytes) -> None:
    write_file(path, picture)
    note(f"The plot is in {path}.")
