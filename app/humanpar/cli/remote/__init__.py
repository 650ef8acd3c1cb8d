"""Commands against a running service. None is imported or built until `remote` is run."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from humanpar.errors import HumanParError


class _Remote(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        self._load()
        return super().list_commands(ctx)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        self._load(cmd_name)
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except HumanParError as error:
            from humanpar.cli.terminal import plain

            # Its words come from another machine, and may quote anybody's.
            raise type(error)(plain(error.cause), plain(error.remedy)) from None

    def _load(self, wanted: str | None = None) -> None:
        if not self.commands:
            from humanpar.cli.remote.menu import built

            self.commands.update(built(wanted))


commands = typer.Typer(
    cls=_Remote,
    help="Work with a running service.",
    epilog="HUMANPAR_URL is the service's address, and HUMANPAR_TOKEN is your account's token.",
    no_args_is_help=True,
)


@commands.callback()
def options(
    ctx: typer.Context,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="The service's address, in place of HUMANPAR_URL."
        ),
    ] = None,
    request_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The longest silence from the service.")
    ] = 60,
) -> None:
    ctx.obj = {"url": url, "timeout": request_timeout}
