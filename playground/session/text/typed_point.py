"""What a model says of one typed point, and the weighted sum behind it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.columns import NO_CODE
from playground.core.data.encodings import VectorEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.problem import Problem
from playground.core.data.table import check_magnitude
from playground.core.limits import BadInput
from playground.core.matrix import dense_row
from playground.session.frame import Fit
from playground.session.text.formatting import (
    amount,
    chance,
    number,
    probability,
    short,
    short_class,
    short_classes,
)
from playground.session.text.sparse_sums import feature_name
from playground.session.text.typed_numbers import parse_number


class SumLine(NamedTuple):
    name: str
    working: str = ""
    value: str = ""
    strong: bool = False


def usual_values(problem: Problem) -> list[float]:
    """For each feature column, its mean in training or the place of its most common level."""
    found = []
    for encoding, values in zip(problem.features.encodings, problem.train.values.T, strict=False):
        if encoding.is_sparse:
            found.append(math.nan)
        elif not len(values):
            found.append(0.0)
        elif encoding.levels:
            found.append(float(np.bincount(values.astype(np.int8)).argmax()))
        else:
            found.append(float(number(float(values.mean())).replace("−", "-")))
    return found


def typed_values(features: FittedFeatures, texts: Sequence[str]) -> Floats:
    """One row, as `Table.values` gives it, from a number or the name of a level for each column.

    A sentence is in no table yet, so it has no value.
    """
    values = np.full(len(texts), math.nan)
    for k, (encoding, text) in enumerate(zip(features.encodings, texts, strict=True)):
        if isinstance(encoding, VectorEncoding):
            raise BadInput(f"The {encoding.width:,} features of a row cannot be typed.")
        if encoding.is_sparse:
            if not text.strip() and encoding.fill is None:
                raise BadInput(f"Type some words for {short(encoding.column)}.")
        elif text in encoding.levels:
            place = encoding.levels.index(text)
            values[k] = math.nan if place == encoding.fill else place
        elif text.strip():
            try:
                values[k] = parse_number(text)
                check_magnitude(values[k])
            except BadInput as error:
                raise BadInput(f"{short(encoding.column)}: {error}") from None
        elif encoding.fill is None:
            raise BadInput(f"Type a value for {short(encoding.column)}.")
    return values


class Answer:
    """It needs a fit with weights. Lines are worded on demand, since there may be a thousand."""

    def __init__(self, fit: Fit, values: Floats, sentences: Sequence[str] = ()) -> None:
        """There is a sentence for each column of words."""
        problem, features = fit.problem, fit.problem.features
        filled = features.filled(values[None])
        if features.unseen(filled)[0]:
            encoding, level = features.first_unseen(filled[0])
            raise BadInput(
                f"Training never saw {short(encoding.column)} = {short(level)}, "
                "so the model has no weight for it."
            )
        x = dense_row(features.apply(np.nan_to_num(filled, nan=NO_CODE)), 0)
        listed = np.ones(len(x), dtype=bool)
        for (words, own), sentence in zip(features.word_columns, sentences, strict=True):
            x[own] = words.encode_text(sentence)
            listed[own] = x[own] != 0
        found = fit.predict(x[None])
        assert found and fit.weights is not None
        scores = found.scores[:, 0].tolist()
        chances = None if found.probabilities is None else found.probabilities[:, 0].tolist()
        self.point_class, self.detail, self._classes, row = None, "", [], 0
        if problem.classes:
            winner = int(found.predicted[0])
            self.point_class, row = problem.classes[winner], winner * (len(scores) > 1)
            named = problem.positives[row]
            likely = chance(short_class(problem, named, 18), chances[named]) if chances else ""
            self.detail = _reason(fit, scores[row], likely)
        if len(scores) > 1:
            self._classes = [SumLine("class", "probability" if chances else "", "score", True)]
            for k, each in enumerate(short_classes(problem)):
                likely = probability(chances[k]) if chances else ""
                self._classes.append(SumLine(each, likely, amount(scores[k], 4)))
            self._classes.append(SumLine(f"sum for {short_class(problem, row)}", strong=True))
        value = short_class(problem, winner, 18) if self.point_class else amount(scores[0], 4)
        self.headline = f"{short(problem.label, 18)} = {value}"
        self._features, self._weights, self._x = features, fit.weights[row], x
        self._listed = np.flatnonzero(listed)
        self._last = [
            SumLine("intercept", "", amount(self._weights[-1], 4)),
            SumLine("score" if problem.classes else "prediction", "", amount(scores[row], 4), True),
        ]

    def __len__(self) -> int:
        return len(self._classes) + len(self._listed) + len(self._last)

    def line(self, index: int) -> SumLine:
        k = index - len(self._classes)
        if k < 0:
            return self._classes[index]
        if k >= len(self._listed):
            return self._last[k - len(self._listed)]
        features, j = self._features, int(self._listed[k])
        name = feature_name(features, j) if features.is_sparse else features.names[j]
        weight, x = float(self._weights[j]), float(self._x[j])
        factor = f"({amount(x, 4)})" if x < 0 else amount(x, 4)
        return SumLine(name, f"{amount(weight, 4)} × {factor}", amount(weight * x, 4))


def _reason(fit: Fit, score: float, likely: str) -> str:
    """The score and the probability, with the threshold where the class would puzzle without it."""
    said, cut = f"score {amount(score, 4)}", fit.decision.threshold
    side = "above" if score > cut else "not above"
    if likely and cut:
        likely += f", {side} the threshold {number(fit.thresholds.probability, 3)}"
    elif not likely:
        said += f", {side} {number(cut, 3)}" if len(fit.problem.classes) == 2 else ", the highest"
    return " · ".join(filter(None, [likely, said]))
