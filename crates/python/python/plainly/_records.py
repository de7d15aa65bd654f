"""Results. Each is a dict with the command's JSON fields, which can also be read as attributes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(own)}" for key, own in value.items() if own is not None)
    return "; ".join(map(_shown, value)) if isinstance(value, list) else "" if value is None else str(value)


def _html(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    from html import escape

    def row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(_shown(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", own) for own in rows)
    return f"<table><thead>{row('th', head)}</thead><tbody>{body}</tbody></table>"


def _wrapped(value: object) -> object:
    if isinstance(value, list):
        return [_wrapped(item) for item in value]
    return Record(value) if isinstance(value, dict) else value


class Record(dict[str, Any]):
    """A result: `record.lang` and `record["lang"]` are the same."""

    __slots__ = ()
    _headline: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return _wrapped(self[name])
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        fields = [f"{name}={self[name]!r}" for name in self._headline or self]
        return f"{type(self).__name__}({', '.join(fields + ['…'] * bool(self._headline))})"

    def _repr_html_(self) -> str:
        return _html(("field", "value"), self.items())


R = TypeVar("R", bound=Record)


class Table(list[R]):
    """A list of records. `pandas.DataFrame(table)` makes a data frame of it."""

    def _repr_html_(self) -> str:
        most = 100
        head = list(self[0]._headline or self[0]) if self else []
        shown = _html(head, ([record.get(name) for name in head] for record in self[:most]))
        return shown + (f"<p>and {len(self) - most} more</p>" if len(self) > most else "")


class Score(Record):
    """How hard a text is. A value is None where the text has no words, or its language lacks it."""

    __slots__ = ()
    _headline = ("lang", "difficulty", "level", "grade", "reading_seconds")
    lang: str | None
    model: Record | None
    counts: Record
    difficulty: float | None
    difficulty_interval: list[float] | None
    grade: float | None
    level: str | None
    reading_seconds: float | None
    formulas: Record
    warnings: list[str]


class Features(Record):
    """A text's linguistic features, by name."""

    __slots__ = ()
    lang: str | None
    features: Record
    warnings: list[str]


class Comparison(Record):
    """Which of two texts is easier. The label is LME, LSE, ED, RSE or RME."""

    __slots__ = ()
    _headline = ("label", "p_left_easier", "left_difficulty", "right_difficulty")
    label: str
    p_left_easier: float
    left_difficulty: float
    right_difficulty: float
    features: list[Record]


class Finding(Record):
    """Something to change. Lines and columns count from 1, and columns count characters."""

    __slots__ = ()
    _headline = ("line", "rule", "severity", "message")
    line: int | None
    column: int | None
    end_line: int | None
    end_column: int | None
    page: int | None
    paragraph: int | None
    rule: str
    severity: str
    text: str
    message: str
    suggestions: list[Record]


class Alternatives(Record):
    """Simpler wording for a word, best first. Each suggestion has `text`, `kind` and `source`."""

    __slots__ = ()
    word: str
    lang: str | None
    complexity: float | None
    suggestions: list[Record]


class Annotation(list[Table[Record]]):
    """A text's sentences, each a table of words with the columns of CoNLL-U. `conllu` is the same as text."""

    def __init__(self, conllu: str) -> None:
        def word(line: str) -> Record:
            number, form, lemma, upos, xpos, _, head, deprel, _, misc = line.split("\t")
            own = Record(
                id=int(number), form=form, lemma=lemma, upos=upos, xpos=xpos, head=int(head), deprel=deprel
            )
            return Record(own, misc=None if misc == "_" else misc)

        sentences = (own.split("\n") for own in conllu.split("\n\n") if own)
        super().__init__(
            Table(word(line) for line in own if line.split("\t")[0].isdigit()) for own in sentences
        )
        self.conllu = conllu

    def _repr_html_(self) -> str:
        return "".join(sentence._repr_html_() for sentence in self[:10])
