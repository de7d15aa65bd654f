"""Answers each line of a job and a file with the seconds that the Python package takes for it."""

import csv
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import plainly


def suggest(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            with suppress(plainly.PlainlyError):
                plainly.suggest(row["word"], row["sentence"])


JOBS: dict[str, Callable[[Path], object]] = {
    "score": plainly.score,
    "check": plainly.check,
    "features": plainly.features,
    "annotate": plainly.annotate,
    "compare": lambda path: plainly.compare(path, path),
    "suggest": suggest,
    "evaluate": lambda path: plainly.evaluate(path, label="level", threads=1),
    "scale": plainly.judgments.scale,
}

warnings.simplefilter("ignore")
for line in sys.stdin:
    job, name = line.strip().split(" ", 1)
    start = time.perf_counter()
    JOBS[job](Path(name))
    print(time.perf_counter() - start, flush=True)
