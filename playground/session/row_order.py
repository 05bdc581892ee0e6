"""The rows of a table, sorted by one column. Empty cells come last, and ties keep their order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import NO_CODE, Column, SparseColumn, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.matrix import row_width
from playground.core.task import Task
from playground.session.row_results import Key, Results

_VALUES_A_TURN = 50_000
_TEXTS_A_TURN = 5_000


def sorted_rows(
    dataset: Dataset, results: Results | None, key: Key, descending: bool
) -> Task[Ints]:
    if isinstance(key, int):
        return _by_column(dataset.table[key], descending)
    assert results
    return _by_result(results, key, descending)


def _by_column(column: Column, descending: bool) -> Task[Ints]:
    if isinstance(column, TextColumn):
        ranks = yield from _alphabetical_ranks(column.texts)
        return _order(np.append(ranks, np.nan)[column.cells], descending)
    if isinstance(column, SparseColumn):  # Its cells show how many values a row has.
        return _order(np.append(np.diff(column.vectors.indptr), np.nan)[column.cells], descending)
    return _order(_keys(column), descending)


def _by_result(results: Results, name: str, descending: bool) -> Task[Ints]:
    count, problem = len(results.dataset), results.problem
    width = row_width(problem.train.X) if problem.features.is_sparse else problem.dimension
    step = max(_VALUES_A_TURN // max(width, len(problem.classes), 1), 1)
    keys = np.full(count, np.nan)
    notes: dict[str, int] = {}
    for start in range(0, count, step):
        column = results.of(np.arange(start, min(start + step, count))).columns.get(name)
        if isinstance(column, TextColumn):
            codes = [notes.setdefault(text, len(notes)) for text in column.texts.tolist()]
            keys[start : start + step] = np.array([*codes, np.nan])[column.cells]
        elif column:
            keys[start : start + step] = _keys(column)
        yield start / count
    if notes:
        texts = np.array(list(notes), dtype=np.dtypes.StringDType())
        merged = TextColumn(name, np.nan_to_num(keys, nan=NO_CODE).astype(np.int32), texts)
        return (yield from _by_column(merged, descending))
    return _order(keys, descending)


def _keys(column: Column) -> Floats:
    return np.where(column.known, column.cells, np.nan)


def _order(keys: Floats, descending: bool) -> Ints:
    return np.argsort(-keys if descending else keys, kind="stable").astype(np.int32)


def _alphabetical_ranks(texts: NDArray[Any]) -> Task[Floats]:
    """Whatever the case. Equal texts have equal ranks."""
    folded = np.empty(len(texts), texts.dtype)
    for start in range(0, len(texts), _TEXTS_A_TURN):
        part = slice(start, start + _TEXTS_A_TURN)
        folded[part] = [text.casefold() for text in texts[part].tolist()]
        yield start / len(texts)
    order = np.argsort(folded, kind="stable")
    is_new = np.zeros(len(texts))
    for start in range(0, len(texts), _TEXTS_A_TURN):
        run = folded[order[start : start + _TEXTS_A_TURN + 1]]
        is_new[start + 1 : start + len(run)] = run[1:] != run[:-1]
        yield None
    ranks = np.empty(len(texts))
    ranks[order] = np.cumsum(is_new)
    return ranks
