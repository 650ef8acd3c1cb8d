import os
from pathlib import Path
from typing import Annotated

import typer

from humanpar.cli import audit
from humanpar.cli.output import JsonFlag
from humanpar.cli.remote.common import Context, Out, connect, group, show, show_all, tell
from humanpar.errors import Invalid

commands = group("ledger", "Read the signed record, and verify it.")


@commands.command()
def checkpoint(ctx: Context, as_json: JsonFlag = False) -> None:
    """Show the ledger's signed size and root. Save the JSON for a later --since."""
    show(connect(ctx).ledger.checkpoint(), as_json)


@commands.command()
def entries(
    ctx: Context,
    event: Annotated[str | None, typer.Option(help="Such as claim.updated.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the ledger's entries."""
    show_all(connect(ctx).ledger.entries(event=event), as_json)


@commands.command()
def bundle(
    ctx: Context,
    out: Out,
    key: Annotated[
        str | None,
        typer.Option("--key", metavar="KEY", help="Pin the log's key: itself, or a file with it."),
    ] = None,
    since: Annotated[
        Path | None,
        typer.Option(
            metavar="CHECKPOINT",
            help="A saved checkpoint or an earlier bundle, which this one must only add to.",
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="If all is well, keep the key and checkpoint here, after checking those in it.",
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Download an audit bundle, and verify it on this machine. Exits 1 if anything is wrong."""
    for option, earlier in {"--key": key, "--since": since, "--save": save}.items():
        # The new bundle would be checked against itself, and pass.
        if earlier and os.path.realpath(earlier) == os.path.realpath(out):
            raise Invalid(f"--out and {option} are the same file.", "Give --out another name.")
    tell(f"Wrote {connect(ctx).ledger.download_bundle(out)}.")
    audit.verify(out, key=key, since=since, save=save, as_json=as_json)
