"""What can be asked about texts. A str is always a text itself; a file is a `pathlib.Path`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, overload

from . import _frames, _native
from ._models import Model, native_model
from ._records import Alternatives, Annotation, Comparison, Features, Finding, R, Score, Table

Text = str | PathLike[str]


def _input(text: object, format: str | None) -> tuple[Text, str | None]:
    if not isinstance(text, str | PathLike):
        raise TypeError(f"expected a str or a path, not {type(text).__name__}")
    if isinstance(text, str) and not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            raise _native.PlainlyError("the text holds a lone surrogate, and so is not Unicode") from None
    return text, format


def _run(job: _native.Job, kind: type[R], text: object, format: str | None, threads: int | None) -> Any:
    if isinstance(text, str | PathLike):
        return kind(job.one(_input(text, format)))
    if format is not None:
        raise _native.PlainlyError("format is for one text; those of a column are plain text")
    library = _frames.library_of(text)
    if library:
        return _frames.frame(job, text, library, threads)
    return Table(kind(record) for chunk in job.records(_frames.values(text), threads) for record in chunk)


def names_of(names: str | Iterable[str] | None) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names or ())


@overload
def score(
    text: Text,
    lang: str | None = None,
    *,
    model: Model | Text | None = None,
    only_formulas: bool = False,
    explain: bool = False,
    words_per_minute: float | None = None,
    format: str | None = None,
) -> Score: ...
@overload
def score(
    text: Any,
    lang: str | None = None,
    *,
    model: Model | Text | None = None,
    only_formulas: bool = False,
    explain: bool = False,
    words_per_minute: float | None = None,
    threads: int | None = None,
) -> Any: ...
def score(
    text: Any,
    lang: str | None = None,
    *,
    model: Model | Text | None = None,
    only_formulas: bool = False,
    explain: bool = False,
    words_per_minute: float | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Any:
    """The difficulty, grade, reading time and formulas of a text, a file, or a list or column of texts.

    A list gives a `Table` of `Score`s. A pandas, Polars or Arrow column gives that library's table, with the
    columns of the command's CSV. A row that cannot be scored has no values, and its reason in `warnings`.

    Args:
        lang: "en", "nl" or "ja". Without it, each text's language is detected.
        model: "default", "open", "deep", a model file or a `Model`.
        only_formulas: Leaves out the learned difficulty, which is faster.
        explain: Adds what drives the score, and the hardest sentences and words.
        words_per_minute: The readers' speed on a text of average difficulty.
        format: Such as "md" or "html", for a str that is not plain text.
        threads: One for each core, unless this says otherwise.
    """
    job = _native.Job.score(lang, native_model(model), only_formulas, explain, words_per_minute)
    return _run(job, Score, text, format, threads)


def features(
    text: Any,
    lang: str | None = None,
    *,
    names: str | Iterable[str] | None = None,
    corpus: Text | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Any:
    """The linguistic features of a text, a file or many texts, shaped as the results of `score` are.

    Args:
        names: Groups, parts or single features, such as ["surface", "syntax.height"]. Without it, all.
        corpus: A file from `plainly corpus build`, or an ARPA model.
    """
    return _run(_native.Job.features(names_of(names), lang, corpus), Features, text, format, threads)


def compare(
    left: Text,
    right: Text,
    lang: str | None = None,
    *,
    model: Model | Text | None = None,
    format: str | None = None,
) -> Comparison:
    """Which of two texts or files is easier, how surely and why."""
    return Comparison(_native.compare(_input(left, format), _input(right, format), lang, native_model(model)))


def check(
    text: Text,
    lang: str | None = None,
    *,
    audience: str | None = None,
    targets: Mapping[str, float] | None = None,
    known_words: str | Iterable[str] | None = None,
    messages: str | None = None,
    model: Model | Text | None = None,
    config: Text | None = None,
    format: str | None = None,
) -> Table[Finding]:
    """What to change in a text or a file, worst first. A file gets the settings of the nearest plainly.toml.

    Args:
        audience: "basic", "public" or "expert".
        targets: Such as {"grade": 8}. A missed one is a finding whose severity is "error".
        known_words: Words that the readers know.
        messages: The language of the messages, if it is not the text's.
        config: A settings file.
    """
    bounds = [f"{measure}={bound}" for measure, bound in dict(targets or {}).items()]
    choices = dict(
        lang=lang, audience=audience, messages=messages, known_words=names_of(known_words), targets=bounds
    )
    return Table(map(Finding, _native.check(_input(text, format), choices, native_model(model), config)))


def suggest(
    word: str,
    sentence: str = "",
    lang: str | None = None,
    *,
    ranking: str = "context",
    model: str = "default",
) -> Alternatives:
    """Simpler wording for a word in its sentence.

    Args:
        ranking: "context" or "familiarity".
        model: With "deep", a masked language model proposes and reranks, for general English words.
    """
    return Alternatives(_native.suggest(word, sentence, lang, ranking, model))


def annotate(text: Text, lang: str | None = None, *, id: str = "-", format: str | None = None) -> Annotation:
    """Each word's lemma, part of speech and place in the dependency tree."""
    return Annotation(_native.annotate(_input(text, format), lang, id))
