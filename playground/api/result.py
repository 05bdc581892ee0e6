"""What `playground.fit` returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.api.inputs import column_names, matrix
from playground.core.arrays import Floats
from playground.core.data.features import FittedFeatures
from playground.core.decision import AT_ZERO
from playground.core.limits import BadInput


@dataclass(frozen=True, eq=False)
class Result:
    """The fields are those of `linear-playground fit --json`."""

    classes: NDArray[Any]  # Of two, the second has the positive scores.
    coef: Floats | None  # (1, d) for two classes, else (classes, d). None if there is no boundary.
    intercept: Floats | None
    errors: int
    ending: str
    steps: int
    objective: float | None
    test_errors: int | None  # None unless rows were held out.
    _features: FittedFeatures = field(repr=False)
    _columns: list[str] = field(repr=False)  # Their names, if a data frame was trained on.

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row. A flat list is one row, unless there is only one feature."""
        if self.coef is None or self.intercept is None:
            raise BadInput("The classes are not separable, so there is no boundary to predict by.")
        if self._columns and (names := column_names(X)) and names != self._columns:
            if lacking := [name for name in self._columns if name not in names]:
                raise BadInput(f"X lacks the column {lacking[0]!r}.")
            X = np.asarray(X)[:, [names.index(name) for name in self._columns]]
        values, needed = matrix(X), len(self._features.columns)
        if np.ndim(X) == 1 and needed > 1:
            values = values.T
        if values.shape[1] != needed:
            raise BadInput(f"Each row of X needs {needed} values, not {values.shape[1]}.")
        if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1))):
            raise BadInput(f"X[{bad[0]}] has a value that is missing or infinite.")
        weights = np.column_stack([self.coef, self.intercept])
        return self.classes[AT_ZERO.predict(weights, self._features.apply(values))]
