"""Run by Inspect's own Python: the same pages and endpoint. It prints the seconds that it took."""

import sys
import time
from pathlib import Path

import openai  # noqa: F401  (So that its import is not timed.)
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText, get_model
from inspect_ai.scorer import match

folder, url, in_flight = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
samples = [
    Sample(
        [ChatMessageUser(content=[ContentImage(image=str(page)), ContentText(text="Answer it.")])],
        target="42",
    )
    for page in sorted(folder.glob("*.png"))
]
model = get_model("openai-api/simulated/simulated", base_url=url, api_key="none")
began = time.perf_counter()
[log] = eval(
    Task(dataset=samples, scorer=match()),
    model=model,
    max_connections=in_flight,
    log_dir=str(folder / "logs"),
    display="none",
)
seconds = time.perf_counter() - began
if log.status != "success" or log.results.completed_samples != len(samples):
    sys.exit(f"Inspect did not finish: {log.error}")
print(seconds)
