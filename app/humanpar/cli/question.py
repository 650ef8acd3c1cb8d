from pathlib import Path
from typing import Annotated

import typer

from humanpar.cli.output import JsonFlag, note, print_json, write_file
from humanpar.errors import Invalid
from humanpar.files.text import read_with

commands = typer.Typer(help="Prepare questions.", no_args_is_help=True)


@commands.command()
def preview(
    image: Annotated[Path, typer.Argument(help="The image that you would upload.")],
    out: Annotated[Path, typer.Option(metavar="PNG", help="Where to write the page.")],
    as_json: JsonFlag = False,
) -> None:
    """Write the exact page that people and subjects would get."""
    from humanpar.protocol.pages import normalise

    page = read_with(normalise, image)
    _check_destination(out, image)
    write_file(out, page.png)
    for warning in page.warnings:
        note(f"Warning: {image}: {warning}")
    if as_json:
        size = {"width": page.width, "height": page.height}
        print_json({"out": str(out), **size, "warnings": page.warnings})
    else:
        typer.echo(f"Wrote {out}: {page.width} x {page.height} pixels.")


def _check_destination(out: Path, image: Path) -> None:
    if out.exists() and out.samefile(image):
        raise Invalid(f"The page would overwrite {image}.", "Give --out another name.")
    if out.suffix.lower() not in ("", ".png"):
        raise Invalid(f"A page is a PNG, so it cannot be saved as {out}.", "End the name in .png.")
