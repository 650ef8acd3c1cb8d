import typer

commands = typer.Typer(help="Export and verify audit bundles.", no_args_is_help=True)
