from typing import Annotated, Literal

import typer

from humanpar.cli.output import JsonFlag
from humanpar.cli.remote.common import (
    PATIENCE,
    Context,
    Out,
    Patience,
    Without,
    add_list,
    add_many,
    add_one,
    connect,
    group,
    id_of,
    show,
    show_file,
    waited,
)
from humanpar.cli.remote.subjects import SubjectId

commands = group("claims", "Open claims, and read their histories.")

ClaimId = Annotated[str, id_of("claim")]
RequestCap = Annotated[int, typer.Option(help="How many requests trials may make in all.")]


@commands.command("open")
def open_claim(
    ctx: Context, subject_id: SubjectId, request_cap: RequestCap, as_json: JsonFlag = False
) -> None:
    """Fix a subject's prior, and let challengers ask for trials of it."""
    show(connect(ctx).claims.open(subject_id, request_cap=request_cap), as_json)


add_list(commands, "List the claims that you may read.", lambda client: client.claims.list())
add_one(commands, "show", "claim", "Show a claim.", lambda client: client.claims.get)


@commands.command()
def raise_cap(
    ctx: Context, claim_id: ClaimId, request_cap: RequestCap, as_json: JsonFlag = False
) -> None:
    """Let trials make more requests."""
    show(connect(ctx).claims.raise_cap(claim_id, request_cap=request_cap), as_json)


@commands.command()
def history(
    ctx: Context,
    claim_id: ClaimId,
    prior: Annotated[float | None, typer.Option(help="Start from this instead.")] = None,
    without: Without = None,
    as_json: JsonFlag = False,
) -> None:
    """Show every move in confidence, and its reason."""
    show(connect(ctx).claims.history(claim_id, prior=prior, without=without or ()), as_json)


add_many(
    commands,
    "areas",
    "claim",
    "Show the subject's and people's means in each area.",
    lambda client: client.claims.areas,
)


@commands.command()
def profile(
    ctx: Context,
    claim_id: ClaimId,
    fit: Annotated[bool, typer.Option("--fit", help="Ask for a new fit, and wait.")] = False,
    timeout: Patience = PATIENCE,
    as_json: JsonFlag = False,
) -> None:
    """Show the subject's fitted gap from people in each area."""
    claims = connect(ctx).claims
    if fit:
        claims.request_profile(claim_id)
        show(waited(claims.wait_for_profile, claim_id, timeout=timeout), as_json)
    else:
        show(claims.profile(claim_id), as_json)


@commands.command()
def study(
    ctx: Context,
    claim_id: ClaimId,
    out: Out,
    detail: Annotated[
        Literal["evidence", "scores", "undisclosed"] | None,
        typer.Option(help="Only operators can have more than the history's evidence."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Save a zipped study folder, which `humanpar evaluate` reads to the same confidence."""
    show_file(connect(ctx).claims.download_study(claim_id, out, detail=detail), as_json)


@commands.command()
def report(ctx: Context, claim_id: ClaimId, out: Out, as_json: JsonFlag = False) -> None:
    """Save an HTML report, with a methods paragraph."""
    show_file(connect(ctx).claims.download_report(claim_id, out), as_json)
