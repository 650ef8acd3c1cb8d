from typing import Annotated

import typer

from humanpar.cli.output import JsonFlag, print_json
from humanpar.cli.remote.common import Context, add_list, add_one, connect, group, show, show_all

commands = typer.Typer()
organisations = group("organisations", "Find a developer's id.")
tokens = group("tokens", "Issue and revoke your account's tokens.")


@commands.command()
def whoami(ctx: Context, as_json: JsonFlag = False) -> None:
    """Show whose token this is, and its roles."""
    from humanpar.cli.remote.printing.accounts import print_account

    client = connect(ctx)
    account = client.whoami()
    organisation = client.organisations.get(account.organisation_id)
    if as_json:
        where = {"organisation": organisation.name, "url": client.url}
        print_json(account.model_dump(mode="json") | where)
    else:
        print_account(account, organisation, client.url)


@commands.command()
def waiting(ctx: Context, as_json: JsonFlag = False) -> None:
    """Show all your work that waits for somebody, with what you can unblock first."""
    found = connect(ctx).waiting()
    if found or as_json:
        show_all(found, as_json)
    else:
        print("Nothing is waiting.")


@commands.command()
def policy(ctx: Context, as_json: JsonFlag = False) -> None:
    """Show the service's areas and thresholds."""
    show(connect(ctx).policy(), as_json)


@tokens.command()
def issue(
    ctx: Context,
    label: Annotated[str, typer.Argument(help="What it is for.")],
    as_json: JsonFlag = False,
) -> None:
    """Issue another token for your account. It is shown only now."""
    show(connect(ctx).tokens.issue(label), as_json)


add_list(tokens, "List your account's tokens.", lambda client: client.tokens.list())
add_one(tokens, "revoke", "token", "Revoke a token.", lambda client: client.tokens.revoke)
add_list(organisations, "List the organisations.", lambda client: client.organisations.list())
