"""Runs the `plainly` command for the jobs that work on whole tables.

So they take every option that it does, give the same results, and stop at once on an interrupt.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _frames
from ._native import PlainlyError
from ._records import Record, Table

Tabular = Any
"""A file, a pandas, Polars or Arrow table, a dict of columns, or a list of dicts."""

_TABLES = ("pairs", "times", "texts", "match")


def _rows(table: Tabular) -> Iterable[Mapping[str, object]]:
    library = _frames.library_of(table)
    if library and hasattr(table, "columns"):
        if library == "pandas":
            table = table.reset_index() if table.index.name == "id" and "id" not in table else table
            return list(table.astype(object).where(table.notna(), None).to_dict("records"))
        return list(table.to_dicts() if library == "polars" else table.to_pylist())
    if isinstance(table, Mapping):
        return (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
    if isinstance(table, list) and all(isinstance(row, Mapping) for row in table):
        return table
    raise TypeError(f"expected a path or a table, not {type(table).__name__}")


class Command:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    def file(self, name: str, table: Tabular) -> str:
        import json

        if isinstance(table, str | os.PathLike):
            if not os.path.exists(table):
                raise FileNotFoundError(f"no such file or folder: {table}")
            return os.path.abspath(table)
        path = os.path.join(self.folder, f"{name}.jsonl")
        with open(path, "w", encoding="utf-8") as file:
            for row in _rows(table):
                cells = {key: None if value != value else value for key, value in row.items()}
                print(json.dumps(cells, default=str), file=file)
        return path

    def run(self, words: list[str], options: Mapping[str, object]) -> str:
        """Options are the command's, with _ for -. Its notes become warnings."""
        import subprocess
        import warnings

        for name, value in options.items():
            option = "--" + name.replace("_", "-")
            if value is None or value is False:
                continue
            if name in _TABLES:
                value = self.file(name, value)
            elif isinstance(value, list | tuple):
                value = ",".join(map(str, value))
            words = [*words, option if value is True else f"{option}={value}"]
        # Isolated from the working folder, where another module named plainly may lie.
        start = "import sys; sys.path[0] = sys.argv.pop(1); from plainly.__main__ import main; main()"
        command = [sys.executable, "-c", start, os.path.dirname(os.path.dirname(__file__)), *words]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
        said = done.stderr.replace(self.folder + os.sep, "")
        if done.returncode:
            fault = (
                said.partition("error: ")[2].partition("\nUsage:")[0].partition("\nFor more")[0].strip()
                or said
            )
            raise (TypeError if fault.startswith("unexpected argument") else PlainlyError)(fault)
        for note in said.splitlines():
            if not note.startswith("note: wrote"):
                warnings.warn(note.removeprefix("note: "), stacklevel=4)
        return done.stdout


@contextmanager
def command() -> Iterator[Command]:
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        yield Command(folder)


def records(words: list[str], table: Tabular, options: Mapping[str, object]) -> Table[Record]:
    import json

    with command() as own:
        printed = own.run([*words, own.file("table", table), "--format=json"], options)
    return Table(map(Record, json.loads(printed)))
