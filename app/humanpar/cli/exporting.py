import typer

commands = typer.Typer(help="Write results out, from the local store.", no_args_is_help=True)
