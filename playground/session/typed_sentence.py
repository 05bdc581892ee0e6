"""A sentence that is in no table, as a sum of the weights of its words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.data.target import NO_LABEL
from playground.core.data.word_counts import words_of
from playground.core.prediction import Predictions
from playground.session.frame import Fit


@dataclass(frozen=True)
class Word:
    text: str
    feature: int | None  # None if training never saw it.


@dataclass(frozen=True, eq=False)
class TypedSentence:
    """It stands in the first column of words. Every other feature is at its training mean."""

    fit: Fit
    weights: Floats
    words: tuple[Word, ...]  # In their order, and as often as they occur.
    own: slice  # The features of its column.

    @classmethod
    def of(cls, fit: Fit, text: str) -> "TypedSentence | None":
        """None without a word, without a column of words, or without weights."""
        features, weights = fit.problem.features, fit.weights
        if not features.word_columns or weights is None or not (found := words_of(text)):
            return None
        encoding, own = features.word_columns[0]
        places = map(encoding.place, found)
        words = (
            Word(word, None if k is None else own.start + k)
            for word, k in zip(found, places, strict=True)
        )
        return cls(fit, weights, tuple(words), own)

    @cached_property
    def point(self) -> Points:
        """It is a "?" point, of no row."""
        x, problem = self._rest.copy(), self.fit.problem
        np.add.at(x, [word.feature for word in self.words if word.feature is not None], 1)
        y = np.full(1, NO_LABEL if problem.classes else np.nan)
        return Points(x[None], y, np.zeros(1, np.int32))

    @cached_property
    def prediction(self) -> Predictions:
        found = self.fit.predict(self.point.X)
        assert found
        return found

    @property
    def row(self) -> int:
        """The row of weights that is added up: of several, that of the class that wins."""
        return int(self.prediction.predicted[0]) if len(self.weights) > 1 else 0

    @property
    def score(self) -> float:
        return float(self.prediction.scores[self.row, 0])

    @property
    def from_other_columns(self) -> float:
        return float(self.weights[self.row, :-1] @ self._rest)

    def weight(self, word: Word) -> float:
        return 0.0 if word.feature is None else float(self.weights[self.row, word.feature])

    def pulls_toward(self, word: Word) -> int | None:
        """The class whose score it raises the most against the others, if there is just one."""
        if word.feature is None or not self.fit.problem.classes:
            return None
        weights = self.weights[:, word.feature]
        by_class = weights if len(weights) > 1 else np.append(0, weights)
        best = np.flatnonzero(by_class == by_class.max())
        return int(best[0]) if len(best) == 1 else None

    @cached_property
    def _rest(self) -> Floats:
        problem = self.fit.problem
        alone = len(problem.features.columns) == 1
        x = np.zeros(problem.dimension) if alone else problem.train.mean.copy()
        x[self.own] = 0
        return x
