import typer

commands = typer.Typer(help="Work with a running service.", no_args_is_help=True)
