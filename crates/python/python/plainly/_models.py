"""Models, and their training."""

from __future__ import annotations

import os
from typing import Any

from . import _native
from ._command import Tabular, command, records
from ._records import Record, Table


class Model:
    """A model of difficulty: "default", "open", "deep", or a file from `train`. It can be pickled."""

    def __init__(self, source: str | os.PathLike[str] | bytes = "default") -> None:
        self._source = source if isinstance(source, bytes) else os.fspath(source)
        if isinstance(self._source, bytes):
            self._native = _native.Model.from_bytes(self._source)
        else:
            self._native = _native.Model.find(self._source)

    @property
    def cards(self) -> Table[Record]:
        """What it was trained on, its measured accuracy and its limits, for each of its languages."""
        return Table(map(Record, self._native.cards()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a trained model to a file that `--model` takes."""
        content = self._native.to_bytes()
        if content is None:
            raise _native.PlainlyError("a built-in model has no file")
        with open(path, "wb") as file:
            file.write(content)

    def __reduce__(self) -> tuple[type[Model], tuple[str | bytes]]:
        return Model, (self._native.to_bytes() or self._source,)

    def __repr__(self) -> str:
        return f"Model({self.cards[0].name!r}, version={self.cards[0].version!r})"

    def _repr_html_(self) -> str:
        return "".join(card._repr_html_() for card in self.cards)


def native_model(model: Model | str | os.PathLike[str] | None) -> _native.Model | None:
    return None if model is None else (model if isinstance(model, Model) else Model(model))._native


def train(texts: Tabular, *, name: str = "model", **options: Any) -> Model:
    """Trains a model, as `plainly train` does. Its held-out accuracy is on its card.

    Args:
        texts: A file, a folder or a table with `text` and usually `id`.
        options: The command's, with _ for -. It needs `label`, `pairs` or `times`.
    """
    with command() as own:
        path = os.path.join(own.folder, "model")
        own.run(["train", own.file("table", texts)], {**options, "name": name, "output": path})
        return Model(path)


def evaluate(texts: Tabular, *, model: Model | str | None = None, **options: Any) -> Table[Record]:
    """Tests learners and baselines on held-out folds. It takes what `train` takes."""
    with command() as own:
        if isinstance(model, Model) and model._native.to_bytes():
            path = os.path.join(own.folder, "model")
            model.save(path)
            model = path
        return records(
            ["evaluate"], texts, {**options, "model": model._source if isinstance(model, Model) else model}
        )
