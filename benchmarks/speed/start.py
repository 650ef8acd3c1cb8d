"""`humanpar --help`, beside the import of the libraries that print it."""

import subprocess
import sys
import time
from statistics import median

RUNS = 15


def measure(_):
    helps, imports = [], []
    for _ in range(RUNS):
        helps.append(seconds("-m", "humanpar", "--help"))
        imports.append(seconds("-c", "import typer, rich.console"))
    ours, least = median(helps), median(imports)
    yield (
        f"humanpar --help: {ours * 1000:.0f} ms, {ours / least:.1f} times the "
        f"{least * 1000:.0f} ms of importing Typer and Rich."
    )


def seconds(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began
