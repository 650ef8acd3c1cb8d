from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from humanpar.cli.output import JsonFlag
from humanpar.cli.remote import people
from humanpar.cli.remote.common import (
    Context,
    Out,
    add_list,
    add_many,
    add_one,
    add_wait,
    connect,
    group,
    id_of,
    parsed_file,
    show,
    show_file,
)
from humanpar.errors import Invalid

if TYPE_CHECKING:
    from humanpar.client import Client

commands = group("pilots", "Find out from people whether questions are viable.")
invitations = group("invitations", "Bring respondents and graders.")

QuestionIds = Annotated[
    list[str] | None, typer.Argument(metavar="[QUESTION]...", help="The questions' ids.")
]
Drafts = Annotated[
    bool, typer.Option("--drafts", help="All your questions whose latest version is a draft.")
]


@commands.command()
def estimate(
    ctx: Context,
    question_ids: QuestionIds = None,
    drafts: Drafts = False,
    respondents: people.Respondents = None,
    hourly_rate: people.HourlyRate = None,
    attention_checks: people.AttentionChecks = None,
    as_json: JsonFlag = False,
) -> None:
    """Estimate the people, hours and cost of a pilot."""
    from humanpar.schemas.planning import Rates

    client = connect(ctx)
    found = client.pilots.estimate(
        _chosen(client, question_ids, drafts),
        respondents=respondents,
        exclusions=people.exclusions_of(attention_checks, None, None, None),
        rates=people.made_of(Rates, hourly_rate=hourly_rate),
    )
    show(found, as_json)


@commands.command()
def start(
    ctx: Context,
    question_ids: QuestionIds = None,
    drafts: Drafts = False,
    respondents: people.Respondents = None,
    attention_checks: people.AttentionChecks = None,
    max_failed_checks: people.MaxFailedChecks = None,
    min_median_seconds: people.MinMedianSeconds = None,
    max_pasted_answers: people.MaxPastedAnswers = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a pilot. This fixes its size, and each question's image, rubric and area."""
    client = connect(ctx)
    rules = attention_checks, max_failed_checks, min_median_seconds, max_pasted_answers
    pilot = client.pilots.start(
        _chosen(client, question_ids, drafts),
        respondents=respondents,
        exclusions=people.exclusions_of(*rules),
    )
    show(pilot, as_json)


add_list(commands, "List your pilots.", lambda client: client.pilots.list())
add_one(commands, "show", "pilot", "Show a pilot.", lambda client: client.pilots.get)
add_wait(commands, "pilot", "decided", lambda client: client.pilots.wait)


@commands.command()
def extend(
    ctx: Context,
    pilot_id: Annotated[str, id_of("pilot")],
    respondents: Annotated[int, typer.Option(help="How many more, for each question.")],
    question_ids: QuestionIds = None,
    as_json: JsonFlag = False,
) -> None:
    """Add people to a decided pilot, once, for all its questions or for those named."""
    pilots = connect(ctx).pilots
    show(pilots.extend(pilot_id, respondents=respondents, question_ids=question_ids), as_json)


add_many(commands, "answers", "pilot", "List its answers.", lambda client: client.pilots.answers)
add_many(
    commands,
    "respondents",
    "pilot",
    "List its people, and who was excluded.",
    lambda client: client.pilots.respondents,
)


@commands.command()
def study(
    ctx: Context,
    pilot_id: Annotated[str, id_of("pilot")],
    out: Out,
    detail: Annotated[
        Literal["scores", "undisclosed"] | None,
        typer.Option(help="Its challenger's has undisclosed images and keys, unless it is scores."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Save a decided pilot as a zipped study folder."""
    show_file(connect(ctx).pilots.download_study(pilot_id, out, detail=detail), as_json)


@invitations.command()
def issue(
    ctx: Context,
    to: Annotated[
        str, typer.Argument(metavar="WORK", help="The id of a pilot, or other work for people.")
    ],
    role: Annotated[
        Literal["respondent", "grader", "interrogator", "witness"],
        typer.Option(help="What they will do. The last two are for a game series."),
    ],
    max_people: Annotated[int | None, typer.Option(help="1 for a single use.")] = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Those who come are not real people.")
    ] = False,
    flow: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="YAML or JSON: platform, consent, countries and codes."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a link by which people take part. It is shown only now."""
    from humanpar.schemas.participation import Flow

    invitation = connect(ctx).invitations.issue(
        to, role, max_people=max_people, simulated=simulated, flow=parsed_file(Flow, flow)
    )
    show(invitation, as_json)


add_list(invitations, "List your invitations.", lambda client: client.invitations.list())
add_one(
    invitations, "show", "invitation", "Show an invitation.", lambda client: client.invitations.get
)
add_one(
    invitations,
    "revoke",
    "invitation",
    "Shut out all who came by it. What they have given stays.",
    lambda client: client.invitations.revoke,
)


def _chosen(client: "Client", question_ids: list[str] | None, drafts: bool) -> list[str]:
    if bool(question_ids) == drafts:
        raise Invalid("It is not clear which questions are meant.", "Give ids, or else --drafts.")
    if question_ids:
        return question_ids
    # An operator's list has other organisations' drafts too.
    ours = client.whoami().organisation_id
    found = client.questions.list(visibility="undisclosed")
    # Lists are oldest first, so a question's latest version is the one that stays.
    latest = {each.origin_id: each for each in found if each.organisation_id == ours}.values()
    if chosen := [each.id for each in latest if each.status == "draft" and not each.retired]:
        return chosen
    raise Invalid(
        "No question of yours has a draft as its latest version.",
        "Add some with `humanpar remote questions upload`, or give an older version's id.",
    )
