"""Other people's data is read where it lies, and is never copied into the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED_DATA = Path(os.environ.get("HUMANPAR_TEST_DATA", ROOT.parent / "shared" / "data"))


def shared(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"{name} is other people's data; set HUMANPAR_TEST_DATA to its folder")
    return path
