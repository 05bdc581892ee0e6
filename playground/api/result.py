"""What `playground.fit` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.api.tables import (
    cells_of,
    column_names,
    column_titles,
    numbers_of,
    text_column,
    texts_of,
    vectors_of,
)
from playground.core.arrays import Floats, Ints
from playground.core.data.columns import NO_CODE, CategoryColumn, Column, NumberColumn, SparseColumn
from playground.core.data.encodings import CategoryEncoding, Encoding, VectorEncoding, WordEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.other_columns import for_columns
from playground.core.data.table import Table
from playground.core.limits import BadInput
from playground.core.matrix import dense, sparse
from playground.core.prediction import Predictions, predict
from playground.files.predicted_columns import Predictor
from playground.files.unseen_values import unseen_message


@dataclass(frozen=True, eq=False)
class Result:
    """The fields are those of `linear-playground fit --json`. One that does not apply is None."""

    task: str
    features: list[str]  # A name for each column of `coef`.
    rows: int
    classes: NDArray[Any]  # Of two, the second has the positive scores. A number has none.
    coef: Floats | None  # (1, d), or (classes, d) for more than two. None if there is no boundary.
    intercept: Floats | None
    ending: str
    steps: int
    objective: float | None
    errors: int | None
    confusion: Ints | None
    auc: float | None
    mse: float | None
    r2: float | None
    test_errors: int | None
    test_confusion: Ints | None
    test_auc: float | None
    test_mse: float | None
    test_r2: float | None
    _predictor: Predictor = field(repr=False)
    _columns: list[str] = field(repr=False)  # Their names, if a data frame was trained on.

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label or the number for each row. A flat list is one row, unless X had one column."""
        predicted = self._predictions(X).predicted
        return self.classes[predicted.astype(np.intp)] if len(self.classes) else predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """For each row, the probability of each of `classes`."""
        if (probabilities := self._predictions(X).probabilities) is None:
            raise BadInput("This model gives no probabilities: logistic regression and LDA do.")
        return probabilities.T

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row, or with more than two classes a row of scores."""
        scores = self._predictions(X).scores
        shaped: Floats = scores[0] if len(scores) == 1 else scores.T
        return shaped

    def _predictions(self, X: ArrayLike) -> Predictions:
        if self.coef is None:
            raise BadInput("The classes are not separable, so there is no boundary to predict by.")
        trained = self._predictor
        features, values = self._values(X)
        values = features.filled(values)
        if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1))):
            raise BadInput(f"X[{bad[0]}] has a value that is missing or infinite.")
        if len(bad := np.flatnonzero(features.unseen(values))):
            raise BadInput(unseen_message(f"X[{bad[0]}]", *features.first_unseen(values[bad[0]])))
        lifted = features.apply(values)
        return predict(trained.problem, trained.model, trained.weights, lifted, trained.decision)

    def _values(self, X: ArrayLike) -> tuple[FittedFeatures, Floats]:
        """Each row's values as `Table.values` gives them, and the features to apply to those."""
        features = self._predictor.problem.features
        if isinstance(features.encodings[0], VectorEncoding):
            columns: list[Column] = [_vectors(X, features.dimension)]
        else:
            columns = self._columns_of(X, features.encodings)
        table = Table(tuple(columns))
        return for_columns(features, columns), table.values(range(len(columns)))

    def _columns_of(self, X: ArrayLike, encodings: Sequence[Encoding]) -> list[Column]:
        if vectors := vectors_of(X):
            _check_width(len(encodings), vectors.vectors.shape[1])
            X = dense(vectors.vectors)
        X = [X] if isinstance(X, str) else X
        cells = cells_of(X)
        if len(encodings) > 1 and cells.shape[1] == 1 and np.ndim(X) == 1:
            cells = cells.T
        order, titles = list(range(cells.shape[1])), column_titles(X, cells.shape[1])
        if self._columns and (names := column_names(X)) and names != self._columns:
            if lacking := [name for name in self._columns if name not in names]:
                raise BadInput(f"X lacks the column {lacking[0]!r}.")
            order = [names.index(name) for name in self._columns]
        _check_width(len(encodings), len(order))
        return [_column(e, cells[:, j], titles[j]) for e, j in zip(encodings, order, strict=True)]


def _check_width(needed: int, given: int) -> None:
    if given != needed:
        raise BadInput(f"Each row of X needs {needed:,} values, not {given:,}.")


def _vectors(X: ArrayLike, width: int) -> SparseColumn:
    if not (column := vectors_of(X)):
        cells = cells_of(X)
        numbers = numbers_of(cells.ravel(), "X").reshape(cells.shape)
        column = vectors_of(sparse(numbers.T if width > 1 and np.ndim(X) == 1 else numbers))
        assert column
    _check_width(width, column.vectors.shape[1])
    return column


def _column(encoding: Encoding, cells: NDArray[Any], title: str) -> Column:
    if isinstance(encoding, WordEncoding):
        if cells.dtype.kind in "biuf" and (cells == cells).any():
            raise BadInput(f"{title} must hold sentences, as it did in training.")
        return text_column(encoding.column, cells)
    if not isinstance(encoding, CategoryEncoding):
        return NumberColumn(encoding.column, numbers_of(cells, title).copy())
    places = {None: NO_CODE} | {level: k for k, level in enumerate(encoding.levels)}
    texts = texts_of(cells)
    for row, text in enumerate(texts):
        if text is not None and text not in places:
            raise BadInput(unseen_message(f"X[{row}]", encoding, text))
    codes = np.array([places[text] for text in texts], dtype=np.int8)
    return CategoryColumn(encoding.column, codes, encoding.levels)
