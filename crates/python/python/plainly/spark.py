"""Adds Plainly's results to a Spark DataFrame. Every executor needs the package installed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StringType, StructField, StructType

from . import Model, features, score


def _with_columns(frame: DataFrame, column: str, prefix: str, measure: Callable[[Any], Any]) -> DataFrame:
    if not isinstance(frame.schema[column].dataType, StringType):
        raise TypeError(
            f"the column {column!r} holds {frame.schema[column].dataType.simpleString()}, not text"
        )
    taken = {name.lower() for name in frame.columns}

    def free(name: str) -> str:
        return free(f"plainly_{name}") if name.lower() in taken else name

    # Spark reads a dot in a name as a step into a struct.
    schema = measure(pyarrow.array([], "string")).schema
    added = [
        StructField(free(prefix + own.name.replace(".", "_")), from_arrow_type(own.type)) for own in schema
    ]
    names = [*frame.columns, *(field.name for field in added)]

    def extend(batches: Iterator[Any]) -> Iterator[Any]:
        for batch in batches:
            results = [own.combine_chunks() for own in measure(batch.column(column)).columns]
            yield pyarrow.RecordBatch.from_arrays([*batch.columns, *results], names=names)

    return frame.mapInArrow(extend, StructType([*frame.schema.fields, *added]))


def with_scores(frame: DataFrame, column: str = "text", *, prefix: str = "", **options: Any) -> DataFrame:
    """Adds the columns of `plainly.score`, and takes its options. A model file is sent to the executors."""
    if not isinstance(options.get("model"), Model | None):
        options["model"] = Model(options["model"])
    # Spark runs one task on each core already.
    return _with_columns(frame, column, prefix, partial(score, **{"threads": 1, **options}))


def with_features(frame: DataFrame, column: str = "text", *, prefix: str = "", **options: Any) -> DataFrame:
    """Adds the columns of `plainly.features`, with _ for each dot, and takes its options."""
    return _with_columns(frame, column, prefix, partial(features, **{"threads": 1, **options}))
