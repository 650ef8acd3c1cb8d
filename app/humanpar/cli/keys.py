import typer

commands = typer.Typer(help="Look after the store's keys.", no_args_is_help=True)
