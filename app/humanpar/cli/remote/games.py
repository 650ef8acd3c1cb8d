from typing import Annotated, Any, Literal

import typer

from humanpar.cli.output import JsonFlag
from humanpar.cli.remote.common import (
    Context,
    Yes,
    add_many,
    add_one,
    confirm,
    connect,
    group,
    id_of,
    show,
    show_all,
)
from humanpar.errors import Invalid

series = group("game-series", "Run imitation games (Turing tests).")
games = group("games", "Read imitation games, and review detections.")

SeriesId = Annotated[str, id_of("series")]
Reason = Annotated[str, typer.Option(help="It goes in the ledger, so quote nobody.")]


def _term(help: str, default: str | bool = False, metavar: str | None = None) -> Any:
    return typer.Option(help=help, show_default=default, metavar=metavar)


@series.command("open")
def open_series(
    ctx: Context,
    kind: Annotated[
        Literal["three_player", "benchmark", "jury", "turing_time"],
        typer.Argument(help="The game."),
    ],
    subject_id: Annotated[
        str | None,
        typer.Argument(metavar="[SUBJECT]", help="The machine witness. A benchmark has none."),
    ] = None,
    judge: Annotated[
        str | None, _term("A machine, to interrogate in people's place.", metavar="SUBJECT")
    ] = None,
    name: Annotated[str | None, _term("By default, its kind and its subject.")] = None,
    games: Annotated[int | None, _term("It closes after this many verdicts.", "100")] = None,
    games_each: Annotated[int | None, _term("The most that one person plays.", "4")] = None,
    language: Annotated[str | None, _term("The players' first language.", "en")] = None,
    duration_seconds: Annotated[int | None, _term("Of a conversation.", "300")] = None,
    unlimited: Annotated[bool, typer.Option("--unlimited", help="Set no duration.")] = False,
    replies: Annotated[
        Literal["together", "apart"] | None, _term("How two replies appear.", "together")
    ] = None,
    patience_seconds: Annotated[
        int | None, _term("Whoever is silent for this long has left.", "180; Turing time, a week")
    ] = None,
    typing_speed: Annotated[
        float | None, _term("Characters a second, until people are measured.", "4")
    ] = None,
    rounds: Annotated[int | None, _term("The most that a machine judge may ask.", "10")] = None,
    repeat_pairs: Annotated[
        bool, typer.Option("--repeat-pairs", help="The same two people may meet again.")
    ] = False,
    persona: Annotated[str | None, _term("Added to the subject's instruction.")] = None,
    reward: Annotated[str | None, _term("What a witness gets for never being mistaken.")] = None,
    renew_days: Annotated[int | None, _term("A benchmark is stale after this.", "365")] = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Some of its people are not real.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Open a series. Its terms go in the ledger, and cannot change."""
    if unlimited and duration_seconds is not None:
        raise Invalid(
            "A game cannot have a duration and no limit.",
            "Give --duration-seconds or --unlimited, not both.",
        )
    is_default = duration_seconds is None and not unlimited
    opened = connect(ctx).game_series.open(
        kind,
        subject_id=subject_id,
        judge_id=judge,
        name=name,
        games=games,
        games_each=games_each,
        language=language,
        duration_seconds=... if is_default else duration_seconds,
        replies=replies,
        patience_seconds=patience_seconds,
        typing_speed=typing_speed,
        rounds=rounds,
        repeat_pairs=repeat_pairs,
        persona=persona,
        reward=reward,
        renew_days=renew_days,
        simulated=simulated,
    )
    show(opened, as_json)


@series.command("list")
def list_series(
    ctx: Context,
    subject: Annotated[str | None, _term("Only those in which it is the witness.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the series that you may read."""
    show_all(connect(ctx).game_series.list(subject_id=subject), as_json)


add_one(
    series,
    "show",
    "series",
    "Show a series, with its results.",
    lambda client: client.game_series.get,
)
add_one(
    series,
    "resume",
    "series",
    "Go on, once the machine that paused it answers again.",
    lambda client: client.game_series.resume,
)


@series.command()
def close(
    ctx: Context, series_id: SeriesId, reason: Reason, yes: Yes = False, as_json: JsonFlag = False
) -> None:
    """Operator: close a series before it has all its games."""
    client = connect(ctx)
    name = client.game_series.get(series_id).name
    confirm(f"{name!r} cannot be opened again, and any games under way will be stopped.", yes)
    show(client.game_series.close(series_id, reason=reason), as_json)


@series.command()
def attest(
    ctx: Context,
    series_id: SeriesId,
    rule: Annotated[
        Literal["2", "4"], typer.Option(help="2: witnesses are rewarded. 4: judges are typical.")
    ],
    statement: Annotated[str, typer.Option(help="How. It goes in the ledger.")],
    as_json: JsonFlag = False,
) -> None:
    """Operator: attest a rule of Turing time that the service cannot enforce."""
    attested = connect(ctx).game_series.attest(
        series_id, rule=2 if rule == "2" else 4, statement=statement
    )
    show(attested, as_json)


add_many(games, "list", "series", "List a series' games.", lambda client: client.games.list)
add_one(games, "show", "game", "Show a game's outcome.", lambda client: client.games.get)
add_one(
    games,
    "transcript",
    "game",
    "Read what was said, and the verdict. For the operator, and the machines' labs.",
    lambda client: client.games.transcript,
)


@games.command()
def review(
    ctx: Context,
    game_id: Annotated[str, id_of("game")],
    finding: Annotated[
        Literal["valid", "invalid"],
        typer.Option(help="It is valid if no person would give the reply that it cites."),
    ],
    reason: Reason,
    as_json: JsonFlag = False,
) -> None:
    """Operator: review a detection in Turing time, after reading its transcript."""
    show(connect(ctx).games.review(game_id, valid=finding == "valid", reason=reason), as_json)
