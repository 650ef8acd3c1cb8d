from pathlib import Path
from typing import Annotated

import typer

from humanpar.cli.output import JsonFlag, write_file
from humanpar.cli.remote.common import Context, connect, group, parsed_file, show, tell

commands = group("studies", "Have the service evaluate, convert or import recorded results.")

Study = Annotated[str, typer.Argument(help="A study's folder, or a ZIP of it.")]


@commands.command()
def evaluate(ctx: Context, study: Study, as_json: JsonFlag = False) -> None:
    """Run the protocol on a study. Nothing is stored."""
    report = connect(ctx).studies.evaluate(study)
    _warn(report.warnings)
    show(report, as_json)


@commands.command()
def convert(
    ctx: Context,
    study: Study,
    answers: Annotated[list[str], typer.Argument(help="Surveys' exports, or Inspect logs.")],
    out: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Where to write the table of scores.")
    ] = None,
    options: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The API's options, as YAML or JSON.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show how answers would be read as a study's scores. Nothing is stored."""
    from humanpar.schemas.studies import ConversionOptions

    chosen = parsed_file(ConversionOptions, options)
    conversion = connect(ctx).studies.convert(study, answers, options=chosen)
    _warn(conversion.warnings)
    if out:
        write_file(out, conversion.table.encode())
        tell(f"Wrote {out}. In the study's folder, it belongs at {conversion.path}.")
    show(conversion, as_json)


@commands.command("import")
def import_(
    ctx: Context,
    study: Study,
    again: Annotated[
        bool, typer.Option("--again", help="Store a changed study beside its earlier import.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Operator: store a study's results, labelled as imported."""
    imported = connect(ctx).studies.import_(study, again=again)
    _warn(imported.warnings)
    show(imported, as_json)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}")
