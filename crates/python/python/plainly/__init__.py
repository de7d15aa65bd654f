"""Tells how hard a text is, how long it takes to read and what to change, in English, Dutch and Japanese.

>>> import plainly
>>> plainly.score("Take one tablet each morning.").counts.words
5
"""

from . import judgments
from ._models import Model, evaluate, train
from ._native import VERSION as __version__
from ._native import PlainlyError
from ._records import Alternatives, Annotation, Comparison, Features, Finding, Record, Score, Table
from ._texts import annotate, check, compare, features, score, suggest

__all__ = [
    "Alternatives",
    "Annotation",
    "Comparison",
    "Features",
    "Finding",
    "Model",
    "PlainlyError",
    "Record",
    "Score",
    "Table",
    "__version__",
    "annotate",
    "check",
    "compare",
    "evaluate",
    "features",
    "judgments",
    "score",
    "suggest",
    "train",
]
