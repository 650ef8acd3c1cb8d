"""The options that distort a page, which several commands share."""

from typing import Annotated, Any

import typer


def _strength(says: str) -> Any:
    return typer.Option(min=0, max=1, help=says, rich_help_panel="Distortions, each from 0 to 1")


Rotation = Annotated[float, _strength("Tilt the page, by up to 25 degrees.")]
Contrast = Annotated[float, _strength("Fade it, down to a fifth of its contrast.")]
Noise = Annotated[float, _strength("Add grain.")]
Blur = Annotated[float, _strength("Put it out of focus.")]
Handwriting = Annotated[float, _strength("Make its letters and lines unsteady.")]
