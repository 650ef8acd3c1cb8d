"""Pages side by side at a phone's width, each with its key, for looking over.

python benchmarks/contact_sheet.py KIND OUT_STEM [--difficulty 1 5] [--family TEXT] [--seeds N]
"""

import argparse
import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from humanpar.generators import catalogue
from humanpar.generators.drawing.faces import PRINT
from humanpar.protocol.rubrics import ChoiceRubric, NumberRubric, Rubric, TextRubric

PHONE, ACROSS, DOWN, GAP, CAPTION = 360, 4, 2, 8, 20


def key_of(rubric: Rubric) -> str:
    match rubric:
        case ChoiceRubric(answer=answer) | NumberRubric(answer=answer):
            return str(answer)
        case TextRubric(accept=accept):
            return accept[0].answer
    return "graded"


def sheet(pages: Sequence[tuple[str, bytes]]) -> Image.Image:
    images = [Image.open(io.BytesIO(png)).convert("L") for _, png in pages]
    images = [i.resize((PHONE, i.height * PHONE // i.width), Image.LANCZOS) for i in images]
    pitch = max(image.height for image in images) + CAPTION + GAP
    whole = Image.new("L", (ACROSS * (PHONE + GAP), -(-len(pages) // ACROSS) * pitch), 200)
    for place, ((caption, _), image) in enumerate(zip(pages, images, strict=True)):
        left, top = place % ACROSS * (PHONE + GAP), place // ACROSS * pitch
        ImageDraw.Draw(whole).text((left + 2, top), caption, 0, PRINT.font(14))
        whole.paste(image, (left, top + CAPTION))
    return whole


def save_sheets(pages: Sequence[tuple[str, bytes]], stem: str) -> None:
    for number, start in enumerate(range(0, len(pages), ACROSS * DOWN), start=1):
        sheet(pages[start : start + ACROSS * DOWN]).save(f"{stem}-{number}.png")
        print(f"{stem}-{number}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind")
    parser.add_argument("out")
    parser.add_argument("--difficulty", type=int, nargs="+", default=[3])
    parser.add_argument("--family", nargs="+", default=[""])
    parser.add_argument("--seeds", type=int, default=1)
    asked = parser.parse_args()
    pages = [
        (f"{template.family} d{level}: {key_of(question.rubric)}", question.png)
        for template in catalogue.kind(asked.kind).templates
        if any(part in template.family for part in asked.family)
        for level in asked.difficulty
        if level in template.difficulties
        for question in (template.generate(seed, level) for seed in range(asked.seeds))
    ]
    save_sheets(pages, asked.out)


if __name__ == "__main__":
    main()
