"""How the time and memory to read a study grow with its rows. Everybody in it is simulated.

python benchmarks/tables.py [--rows 1000000] [--only csv xlsx add import]
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

from humanpar.protocol.policy import DEFAULT_AREAS

PEOPLE, SUBJECTS, IN_A_CHALLENGE = 198, 2, 20
CASES = ("csv", "xlsx", "add", "import")


def questions(rows):
    yield "question", "challenge", "challenger", "area", "key"
    for number in range(rows // (PEOPLE + SUBJECTS)):
        challenge = number // IN_A_CHALLENGE
        yield f"q{number}", f"c{challenge}", f"lab{challenge % 10}", DEFAULT_AREAS[number % 10], 42


def scores(rows):
    rng = random.Random(0)
    yield "question", "respondent", "kind", "score", "answer"
    for number in range(rows // (PEOPLE + SUBJECTS)):
        for who in range(PEOPLE + SUBJECTS):
            is_right = rng.random() < 0.82
            name = f"p{number // IN_A_CHALLENGE}-{who}" if who < PEOPLE else f"m{who}"
            kind, said = "human" if who < PEOPLE else "subject", 42 if is_right else who + 50
            yield f"q{number}", name, kind, 100 * is_right, said


def write(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def measure(case, rows):
    """The whole command's processor seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        (study := Path(scratch, "study")).mkdir()
        (study / "study.yaml").write_text("simulated: true")
        write(study / "questions.csv", questions(rows))
        name = {"xlsx": "scores.xlsx", "add": "answers.csv"}.get(case, "scores.csv")
        write(study / name, scores(rows))
        arguments = {
            "add": ["add", study, study / name, "--by-key"],
            "import": ["import", study],
        }.get(case, ["evaluate", study])
        process = subprocess.Popen(
            [sys.executable, "-m", "humanpar", *arguments, "--json"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"HUMANPAR_HOME": str(Path(scratch, "home"))},
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{case} failed on {rows:,} rows.")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    asked = parser.parse_args()
    for case in asked.only:
        (short, small), (long, large) = (measure(case, n) for n in (asked.rows // 10, asked.rows))
        print(
            f"{case}: {short:.1f} s and {long:.1f} s ({long / short:.1f}x); "
            f"{small:.0f} MB and {large:.0f} MB ({large / small:.1f}x)",
            flush=True,
        )


if __name__ == "__main__":
    main()
