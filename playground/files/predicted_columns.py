"""A model's answers for any rows, as columns that can stand beside those of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import NO_CODE, CategoryColumn, NumberColumn
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO, Decision
from playground.core.models.model import Model
from playground.core.prediction import predict

PREDICTION, RESIDUAL, SCORE = "prediction", "residual", "score"

PredictedColumn = NumberColumn | CategoryColumn


@dataclass(frozen=True, eq=False)
class Predictor:
    """All that it takes to predict a row. It is immutable, so any thread may use it."""

    problem: Problem
    model: Model | None  # None for weights whose scores have no scale, such as the user's line.
    weights: Floats
    decision: Decision = AT_ZERO

    def of_rows(self, rows: Ints) -> tuple[PredictedColumn, ...]:
        """For these rows of the problem's table, which are distinct and ascending."""
        problem, table = self.problem, self.problem.table
        label = table[table.names.index(problem.label)]
        truth = label.cells[rows] if isinstance(label, NumberColumn) else None
        return self.of_values(table.values(problem.features.columns, rows), truth)

    def of_values(self, values: Floats, truth: Floats | None = None) -> tuple[PredictedColumn, ...]:
        """Scores, probabilities and the prediction; for a number, the prediction and the residual.

        `values` are those of the feature columns, as `Table.values` gives them. A row that lacks
        one, or that has a level which training never saw, keeps its place with empty cells.
        """
        problem, features = self.problem, self.problem.features
        values = features.filled(values)
        known = ~(np.isnan(values).any(axis=1) | features.unseen(values))
        X = features.apply(values if known.all() else values[known])
        found = predict(problem, self.model, self.weights, X, self.decision)

        def spread(given: Floats | Ints, blank: float = np.nan) -> Floats:
            cells = np.full(len(known), blank)
            cells[known] = given
            return cells

        names = predicted_names(problem, found.probabilities is not None)
        if problem.kind is TargetKind.NUMBER:
            predicted = spread(found.predicted)
            residuals = (np.nan if truth is None else truth) - predicted
            return tuple(map(NumberColumn, names, (predicted, residuals)))
        chances = (
            () if found.probabilities is None else found.probabilities[list(problem.positives)]
        )
        numbers = map(NumberColumn, names, map(spread, (*found.scores, *chances)))
        codes = spread(found.predicted, NO_CODE).astype(np.int8)
        return *numbers, CategoryColumn(PREDICTION, codes, tuple(c.name for c in problem.classes))


def predicted_names(problem: Problem, with_probability: bool) -> Sequence[str]:
    """Such as score, P(Yes) and prediction. With more than two classes, each has its own."""
    if problem.kind is TargetKind.NUMBER:
        return PREDICTION, RESIDUAL
    classes = [problem.classes[k].name for k in problem.positives]
    scores = [SCORE] if len(classes) == 1 else [f"{SCORE}({name})" for name in classes]
    return *scores, *(probability_names(problem) if with_probability else ()), PREDICTION


def probability_names(problem: Problem) -> list[str]:
    positives = problem.positives if problem.classes else ()
    return [f"P({problem.classes[k].name})" for k in positives]
