"""The arithmetic of readers' judgments, as `plainly judgments` does it.

Each function takes a file or a table of pairs (judge, left, right, outcome) or of batches (judge, batch, id,
score), and the command's options with _ for -.
"""

from __future__ import annotations

from typing import Any

from ._command import Tabular, command, records
from ._records import Record, Table


def pairs(judgments: Tabular, **options: Any) -> Table[Record]:
    """One label for each pair of texts."""
    return records(["judgments", "pairs"], judgments, options)


def scale(judgments: Tabular, **options: Any) -> Table[Record]:
    """Each text's `p_easier`, `p_harder` and Bradley-Terry `logit`, where higher is harder."""
    return records(["judgments", "scale"], judgments, options)


def agreement(judgments: Tabular, **options: Any) -> Table[Record]:
    """How far the judges agree, or with `by="judge"` how each fits."""
    return records(["judgments", "agreement"], judgments, options)


def report(judgments: Tabular, second: Tabular = None, **options: Any) -> str:
    """An HTML page of tables and figures, on one source of judgments or on two."""
    with command() as own:
        sources = {"judgments": judgments, "second": second}
        files = [own.file(name, table) for name, table in sources.items() if table is not None]
        return own.run(["judgments", "report", *files], options)
