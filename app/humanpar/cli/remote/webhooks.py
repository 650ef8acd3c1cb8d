from typing import Annotated

import typer

from humanpar.cli.output import JsonFlag
from humanpar.cli.remote.common import Context, add_list, add_many, add_one, connect, group, show

commands = group("webhooks", "Be told when confidence crosses a level, or a trend jumps.")


@commands.command()
def register(
    ctx: Context,
    url: Annotated[str, typer.Argument(help="The receiver's address.")],
    name: Annotated[str, typer.Option(help="What it is for.")],
    level: Annotated[
        list[float] | None,
        typer.Option(help="A confidence to be told of. Repeatable.", show_default="0.5 and 0.9"),
    ] = None,
    jumps: Annotated[bool, typer.Option(help="Be told of jumps in a trend.")] = True,
    developer: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this developer's subjects.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Register a receiver. Its secret is shown only now."""
    webhook = connect(ctx).webhooks.register(
        name, url, levels=level, jumps=jumps, developer_id=developer
    )
    show(webhook, as_json)


add_list(commands, "List your webhooks.", lambda client: client.webhooks.list())
add_one(commands, "show", "webhook", "Show a webhook.", lambda client: client.webhooks.get)
add_one(commands, "test", "webhook", "Queue a test delivery.", lambda client: client.webhooks.test)
add_many(
    commands,
    "deliveries",
    "webhook",
    "List what it has been sent.",
    lambda client: client.webhooks.deliveries,
)
add_one(
    commands,
    "delete",
    "webhook",
    "Delete it, with its deliveries.",
    lambda client: client.webhooks.delete,
)
