"""What `playground.fit` returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.api.tables import cells_of, column_names, column_titles, numbers_of, texts_of
from playground.core.arrays import Floats, Ints
from playground.core.data.encodings import CategoryEncoding
from playground.core.limits import BadInput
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
        features = trained.problem.features
        values = features.filled(self._values(X))
        if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1))):
            raise BadInput(f"X[{bad[0]}] has a value that is missing or infinite.")
        if len(bad := np.flatnonzero(features.unseen(values))):
            raise BadInput(unseen_message(f"X[{bad[0]}]", *features.first_unseen(values[bad[0]])))
        lifted = features.apply(values)
        return predict(trained.problem, trained.model, trained.weights, lifted, trained.decision)

    def _values(self, X: ArrayLike) -> Floats:
        """Each row's numbers, and the places of its categories' values."""
        cells, encodings = cells_of(X), self._predictor.problem.features.encodings
        if np.ndim(X) == 1 and len(encodings) > 1:
            cells = cells.T
        order, titles = list(range(cells.shape[1])), column_titles(X, cells.shape[1])
        if self._columns and (names := column_names(X)) and names != self._columns:
            if lacking := [name for name in self._columns if name not in names]:
                raise BadInput(f"X lacks the column {lacking[0]!r}.")
            order = [names.index(name) for name in self._columns]
        if len(order) != len(encodings):
            raise BadInput(f"Each row of X needs {len(encodings)} values, not {len(order)}.")
        columns = [
            _places(encoding, cells[:, j])
            if isinstance(encoding, CategoryEncoding)
            else numbers_of(cells[:, j], titles[j])
            for encoding, j in zip(encodings, order, strict=True)
        ]
        return np.array(columns).T


def _places(encoding: CategoryEncoding, cells: NDArray[Any]) -> Floats:
    places = {None: np.nan} | {level: float(k) for k, level in enumerate(encoding.levels)}
    texts = texts_of(cells)
    for row, text in enumerate(texts):
        if text is not None and text not in places:
            raise BadInput(unseen_message(f"X[{row}]", encoding, text))
    return np.array([places[text] for text in texts], dtype=np.float64)
