"""The shipped baseline, read straight from its files."""

import io
from functools import cache
from hashlib import sha256

import yaml
from PIL import Image

from tests.support.shared import ROOT

FOLDER = ROOT / "challenges/baseline"


def pixels(png):
    return sha256(Image.open(io.BytesIO(png)).convert("L").tobytes()).digest()


@cache
def rubrics():
    """By the pixels of each one's page."""
    return {
        pixels(path.with_suffix(".png").read_bytes()): yaml.safe_load(path.read_text("utf-8"))
        for path in sorted(FOLDER.glob("*/*.yaml"))
    }


def key_to(png):
    rubric = rubrics()[pixels(png)]
    if rubric["kind"] == "graded":
        return "It depends."
    return rubric["accept"][0]["answer"] if rubric["kind"] == "text" else str(rubric["answer"])
