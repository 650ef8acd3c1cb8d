"""How every command speaks: results on standard output, all else on standard error."""

import json
from pathlib import Path
from typing import Annotated

import typer

from humanpar.errors import Invalid

JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2, allow_nan=False), flush=True)


def note(message: str) -> None:
    typer.echo(message, err=True)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise Invalid(
            f"{path} cannot be written: {error.strerror}.", "Choose another place for it."
        ) from error
