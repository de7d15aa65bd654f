"""Columns of texts in, and data frames out. None of these libraries is imported unless the caller uses it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain
from typing import Any

from . import _native

_SLICE = 4096
LIBRARIES = ("pandas", "polars", "pyarrow")


def library_of(value: object) -> str | None:
    names = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((name for name in names if name in LIBRARIES), None)


def values(texts: Any) -> Iterator[object]:
    """Arrow's strings become Python's a slice at a time, so that a column is never held twice."""
    library = library_of(texts)
    if library and hasattr(texts, "columns"):
        raise TypeError("pass one column of texts, such as frame['text'], not the whole table")
    if not isinstance(texts, Iterable) or isinstance(texts, bytes | bytearray | Mapping | Set):
        raise TypeError(f"expected a str, a path, or a list or column of texts, not {type(texts).__name__}")
    if library is None:
        return iter(texts)
    column: Any = texts
    rows: Any = getattr(texts, "iloc", texts)
    slices = (rows[start : start + _SLICE] for start in range(0, len(column), _SLICE))
    return chain.from_iterable(own.to_pylist() if library == "pyarrow" else own.to_list() for own in slices)


def frame(job: _native.Job, texts: Any, library: str, threads: int | None) -> Any:
    """The job's results as that library's table."""
    chunks, schema = job.columns(values(texts), threads), job.schema()
    columns = {
        name: list(chain.from_iterable(own[at] for own in chunks)) for at, (name, _) in enumerate(schema)
    }
    if library == "pandas":
        import numpy
        import pandas

        kinds = {"str": object, "int": numpy.int64, "float": numpy.float64}
        arrays = {name: numpy.array(columns[name], dtype=kinds[kind]) for name, kind in schema}
        return pandas.DataFrame(arrays, index=texts.index if isinstance(texts, pandas.Series) else None)
    if library == "polars":
        import polars

        types = {"str": polars.String, "int": polars.Int64, "float": polars.Float64}
        return polars.DataFrame(columns, schema={name: types[kind] for name, kind in schema})
    import pyarrow

    named = {"str": "string", "int": "int64", "float": "float64"}
    return pyarrow.table(columns, schema=pyarrow.schema([(name, named[kind]) for name, kind in schema]))
