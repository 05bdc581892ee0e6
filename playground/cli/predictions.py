"""The rows that `predict` is asked about, and its answers as CSV or as plain values."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.cli.held_out import more_rows
from playground.cli.sources import Opened
from playground.cli.typed_rows import typed_rows
from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.columns import CategoryColumn, Column, Role, SparseColumn
from playground.core.data.dataset import Dataset, free_name
from playground.core.data.encodings import CategoryEncoding, Encoding, WordEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.other_columns import for_columns
from playground.core.data.table import Table
from playground.core.limits import BadInput
from playground.core.prediction import predict
from playground.files.csv_export import csv_lines
from playground.files.predicted_columns import PREDICTION, RESIDUAL, Predictor
from playground.files.unseen_values import unseen_message

_ROWS_NAMED = 5


@dataclass(frozen=True, eq=False)
class AskedRows:
    table: Table  # Their own values.
    values: Floats  # Those of the feature columns. NaN where one is missing and is not filled in.
    features: FittedFeatures  # Those of training, for these values.
    notes: tuple[str, ...]

    @property
    def complete(self) -> Mask:
        return np.asarray(~np.isnan(self.values).any(axis=1))


def asked_rows(opened: Opened, features: FittedFeatures, options: Namespace) -> AskedRows:
    """Those of --at or of --rows, or else the rows of DATA that lack a label."""
    dataset, notes = opened.scene.experiment.dataset, tuple[str, ...]()
    if options.at:
        table = typed_rows(options.at, dataset.table, features)
        return _checked(table, table, features, np.arange(len(table)), "--at", notes)
    if options.rows:
        choices = opened.table.choices if opened.table else None
        more = more_rows(options.rows, opened.scene.experiment, "predict", options, choices)
        dataset, rows, notes = more.dataset, np.array(more.rows, dtype=np.intp), more.notes
        places, source = np.arange(len(rows)), options.rows.name
    elif len(rows := np.flatnonzero(~dataset.target.known)):
        places, source = rows, dataset.name
    else:
        raise BadInput("Every row has a label, so there is none to predict: give --at or --rows.")
    table = dataset.table.take(rows)
    shown = table.only(_own_columns(dataset, table, features))
    return _checked(shown, table.only(features.columns), features, places, source, notes)


def as_csv(asked: AskedRows, predictor: Predictor) -> Iterator[str]:
    predictor = replace(predictor, problem=replace(predictor.problem, features=asked.features))
    answers = [c for c in predictor.of_values(asked.values) if c.name != RESIDUAL]
    answers.sort(key=lambda column: column.name != PREDICTION)
    renamed = [replace(c, name=free_name(c.name, asked.table.names)) for c in answers]
    own = [column for column in asked.table.columns if not isinstance(column, SparseColumn)]
    return csv_lines([*own, *renamed])


def as_values(asked: AskedRows, predictor: Predictor) -> list[dict[str, Any]]:
    problem, rows = predictor.problem, np.flatnonzero(asked.complete)
    X = asked.features.apply(asked.values[rows])
    found = predict(problem, predictor.model, predictor.weights, X, predictor.decision)
    said = found.predicted.tolist()
    said = [problem.classes[k].name for k in said] if problem.classes else said
    chances = [None] * len(rows) if found.probabilities is None else found.probabilities.T.tolist()
    answers: list[tuple[Any, ...]] = [(None, None, None)] * len(asked.table)
    for row, *answer in zip(rows.tolist(), said, found.scores.T.tolist(), chances, strict=True):
        answers[row] = tuple(answer)
    return [dict(zip(("prediction", "scores", "probabilities"), a, strict=True)) for a in answers]


def _own_columns(dataset: Dataset, rows: Table, features: FittedFeatures) -> list[int]:
    """The features, and whatever else these rows have a value in, such as their names."""
    return [
        j
        for j, column in enumerate(rows.columns)
        if j in features.columns
        or (j != dataset.label and column.role is not Role.SPLIT and column.known.any())
    ]


def _checked(
    shown: Table,
    used: Table,
    features: FittedFeatures,
    places: Ints,
    source: str,
    notes: Sequence[str],
) -> AskedRows:
    """`used` has the feature columns alone. `places` are the rows' in their `source`, from 0."""
    features = for_columns(features, used.columns)
    pairs = list(zip(used.columns, features.encodings, strict=True))
    unseen = np.array([_unseen(column, encoding) for column, encoding in pairs]).T
    if unseen.any():
        row, j = np.argwhere(unseen)[0].tolist()
        name = f"Row {places[row] + 1:,} of {source}"
        raise BadInput(unseen_message(name, features.encodings[j], used[j].text(row)))
    values = features.filled(used.values(range(len(pairs)))).copy(order="F")
    notes = [*notes]
    for column, encoding in zip(values.T, features.encodings, strict=True):
        # Filling makes a missing category a value of its own, which training may lack too.
        column[encoding.unseen(column)] = np.nan
        if len(gaps := places[np.isnan(column)]):
            notes.append(_on_gaps(gaps, source, encoding))
        if isinstance(encoding, WordEncoding):
            known = ~np.isnan(column)
            if len(new := places[known][np.diff(encoding.encode(column[known]).indptr) == 0]):
                rows = f"{_named(new)} of {source}"
                notes.append(f"In {rows}, {encoding.column} has no word that training saw.")
    return AskedRows(shown, values, features, tuple(notes))


def _unseen(column: Column, encoding: Encoding) -> Mask:
    seen = encoding.seen if isinstance(encoding, CategoryEncoding) else None
    if not (seen and isinstance(column, CategoryColumn)):
        return np.zeros(len(column.cells), dtype=bool)
    # Another file's new level may have the place that training gave to a missing value.
    known: Mask = np.isin(column.cells, [k for k in seen if k != encoding.fill])
    return column.known & ~known


def _named(places: Ints) -> str:
    named = ", ".join(f"{place + 1}" for place in places[:_ROWS_NAMED].tolist())
    named += f" and {len(places) - _ROWS_NAMED:,} more" * (len(places) > _ROWS_NAMED)
    return f"{'rows' if len(places) > 1 else 'row'} {named}"


def _on_gaps(places: Ints, source: str, encoding: Encoding) -> str:
    cure = "--fill takes it as empty." if encoding.is_sparse else "--fill uses the training mean."
    if encoding.levels:
        cure = "--fill helps only where training rows lack it too."
    return f"No prediction for {_named(places)} of {source}: {encoding.column} is missing. {cure}"
