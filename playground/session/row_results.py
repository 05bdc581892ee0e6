"""What a frame says of any rows of its table: the model's answers, and the part that each plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.data.columns import CategoryColumn, Column, TextColumn
from playground.core.data.problem import Points
from playground.files.predicted_columns import (
    PREDICTION,
    PredictedColumn,
    Predictor,
    predicted_names,
    probability_names,
)
from playground.session.frame import Fit, Frame

NOTE, TOTAL = "note", "total"

Key = int | str  # A column: its index in the data's table, or the name of a result.


@dataclass(frozen=True, eq=False)
class RowResults:
    columns: dict[str, Column]  # By name. Without a model there is only the note.
    held_out: Mask
    left_out: Mask
    wrong: Mask


def predictor_of(fit: Fit) -> Predictor | None:
    if fit.weights is None:
        return None
    model = fit.model if fit.has_probability else None
    return Predictor(fit.problem, model, fit.weights, fit.decision)


class Results:
    """Of the selected model, at the playhead and the threshold. Only rows asked for take work."""

    def __init__(self, frame: Frame) -> None:
        self.dataset, self.problem = frame.experiment.dataset, frame.problem
        self._fit, self._predictor = frame.selected, predictor_of(frame.selected)
        self._has_total = frame.view.table and frame.selected.is_own_line

    @cached_property
    def names(self) -> Sequence[str]:
        """Those of the model's answers. They are the same at every step."""
        if not self.problem.ready:
            return (PREDICTION,)
        fit = self._fit
        with_probability = fit.model.spec.has_probability and not fit.is_own_line
        return *predicted_names(self.problem, with_probability), *[TOTAL] * self._has_total

    @cached_property
    def probability_names(self) -> Sequence[str]:
        return probability_names(self.problem)

    def same_as(self, other: "Results") -> bool:
        mine, theirs = self._fit, other._fit
        return (
            self.problem is other.problem
            and mine.weights is theirs.weights
            and (mine.decision, self.names) == (theirs.decision, other.names)
        )

    def of(self, rows: Ints) -> RowResults:
        """`rows` may come in any order."""
        problem = self.problem
        held_out, asked = _among(problem.test, rows), _among(problem.unlabeled, rows)
        used = held_out | asked | _among(problem.train, rows)
        columns: dict[str, Column] = {}
        wrong = np.zeros(len(rows), dtype=bool)
        if self._predictor:
            ascending, places = np.unique(rows[used], return_inverse=True)
            for column in self._answers(self._predictor, ascending):
                cells: Any = np.full(len(rows), column.blank, column.cells.dtype)
                cells[used] = column.cells[places]
                columns[column.name] = replace(column, cells=cells)
            wrong = used & ~asked & self._differs(columns[PREDICTION], rows)
        notes = ["", "wrong", "held out", "held out, wrong", "no label"]
        codes = wrong + 2 * held_out + 4 * asked
        if not used.all():
            unexplained = ~used
            for reason, applies in self._reasons(rows[unexplained]):
                chosen = np.flatnonzero(~used)[applies]
                codes[chosen[unexplained[chosen]]] = len(notes)
                unexplained[chosen] = False
                notes.append(f"left out: {reason}")
        texts = np.array(notes, dtype=np.dtypes.StringDType())
        columns[NOTE] = TextColumn(NOTE, np.where(codes, codes, TextColumn.blank), texts)
        return RowResults(columns, held_out, ~used, wrong)

    def _answers(self, predictor: Predictor, rows: Ints) -> tuple[PredictedColumn, ...]:
        """The weighted total is the score without b."""
        answers = predictor.of_rows(rows)
        if not self._has_total:
            return answers
        without_b = np.column_stack([predictor.weights[:, :-1], [0.0]])
        total, *_ = replace(predictor, weights=without_b).of_rows(rows)
        return *answers, replace(total, name=TOTAL)

    def _differs(self, predicted: Column, rows: Ints) -> Mask:
        """A number is never simply wrong."""
        if not isinstance(predicted, CategoryColumn):
            return np.zeros(len(rows), dtype=bool)
        target = self.dataset.target
        labels = np.array([target.names.index(name) for name in predicted.levels])
        differs: Mask = labels[predicted.cells] != target.y[rows]
        return differs

    def _reasons(self, rows: Ints) -> list[tuple[str, Mask]]:
        """Why some of these rows are left out. The first that applies to a row counts."""
        table, target, features = self.dataset.table, self.dataset.target, self.problem.features
        ascending, places = np.unique(rows, return_inverse=True)
        values = features.filled(table.values(features.columns, ascending))[places]
        labels, trained = target.y[rows], {c.style for c in self.problem.classes}
        classes = list(enumerate(target.classes))
        reasons = [(f"{c.name} is hidden", labels == k) for k, c in classes if c.hidden]
        columns = list(zip(features.encodings, values.T, strict=True))
        reasons += [(f"{e.column} is missing", np.isnan(cells)) for e, cells in columns]
        for encoding, cells in columns:
            reasons += [
                (f"training never saw {encoding.column} = {encoding.levels[int(k)]}", cells == k)
                for k in np.unique(cells[encoding.unseen(cells) & ~np.isnan(cells)])
            ]
        reasons += [
            (f"training never saw {target.name} = {c.name}", labels == k)
            for k, c in classes
            if c.style not in trained
        ]
        return [(reason, applies) for reason, applies in reasons if applies.any()]


def _among(points: Points, rows: Ints) -> Mask:
    if not len(points):
        return np.zeros(len(rows), dtype=bool)
    # With another type, the search would first convert all of `points.rows`.
    places = np.searchsorted(points.rows, rows.astype(points.rows.dtype))
    found: Mask = points.rows.take(places, mode="clip") == rows
    return found
