"""Times the Python package beside textstat, and prints the seconds as JSON. Takes JSON Lines of pages."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pandas
import plainly
import polars
import pyarrow
import textstat

FORMULAS = [
    "flesch_reading_ease",
    "flesch_kincaid_grade",
    "smog_index",
    "gunning_fog",
    "coleman_liau_index",
    "automated_readability_index",
    "dale_chall_readability_score",
    "spache_readability",
    "linsear_write_formula",
    "lix",
    "rix",
]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def to_first_result(module: str, call: str) -> float:
    script = f"import time; t = time.perf_counter(); import {module}; {call}; print(time.perf_counter() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", script, pages[0]])) for _ in range(5))


def by_textstat(texts: list[str]) -> None:
    for text in texts:
        for name in FORMULAS:
            getattr(textstat, name)(text)


with open(sys.argv[1], encoding="utf-8") as file:
    pages = [json.loads(line)["text"] for line in file]
by_textstat(pages[:5])
# textstat remembers its results, so it gets each page once.
some = pages[5:1005]
seconds = {
    "textstat": timed(lambda: by_textstat(some)),
    "calls": min(timed(lambda: [plainly.score(text, only_formulas=True) for text in some]) for _ in range(3)),
    "batch": min(timed(lambda: plainly.score(some, threads=1)) for _ in range(3)),
    "textstat_start": to_first_result(
        "sys, textstat", f"[getattr(textstat, n)(sys.argv[1]) for n in {FORMULAS}]"
    ),
    "start": to_first_result("sys, plainly", "plainly.score(sys.argv[1])"),
}
columns = {
    "list": pages,
    "pandas": pandas.Series(pages),
    "Polars": polars.Series(pages),
    "Arrow": pyarrow.array(pages),
}
for kind, column in columns.items():
    seconds[kind] = min(timed(partial(plainly.score, column)) for _ in range(5))
print(json.dumps(seconds))
