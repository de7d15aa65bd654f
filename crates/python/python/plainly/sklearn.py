"""Plainly's features as a step of a scikit-learn pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy
from sklearn.base import BaseEstimator, TransformerMixin

from . import _frames, _native
from ._texts import names_of


class FeatureTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns texts into a matrix of features. A value that a text lacks is NaN.

    Args:
        names: Groups, parts or single features, such as ["surface", "syntax.height"]. Without it, all.
        lang: "en", "nl" or "ja". Without it, each text's language is detected.
        corpus: A file from `plainly corpus build`, or an ARPA model.
        threads: One for each core, unless this says otherwise.
    """

    def __init__(
        self,
        names: str | Sequence[str] | None = None,
        lang: str | None = None,
        corpus: str | None = None,
        threads: int | None = None,
    ) -> None:
        self.names = names
        self.lang = lang
        self.corpus = corpus
        self.threads = threads

    def _job(self) -> _native.Job:
        return _native.Job.features(names_of(self.names), self.lang, self.corpus)

    def fit(self, X: Any, y: Any = None) -> FeatureTransformer:
        """Learns nothing, since each text is measured alone."""
        self._job()
        return self

    def transform(self, X: Any) -> Any:
        if isinstance(X, str):
            raise TypeError("expected a list or column of texts, not one str")
        if getattr(X, "shape", ())[1:] == (1,):
            X = numpy.asarray(X, dtype=object)[:, 0]
        job = self._job()
        chunks = job.columns(_frames.values(X), self.threads)
        numeric = [at for at, (_, kind) in enumerate(job.schema()) if kind == "float"]
        return numpy.array(
            [list(chain.from_iterable(own[at] for own in chunks)) for at in numeric], dtype=float
        ).T

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        return numpy.array([name for name, kind in self._job().schema() if kind == "float"], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
