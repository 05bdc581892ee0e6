"""libsvm's sparse format: a label, then index:value for each value that is not zero.

Within the limits of a dense table, each index is a column. Past them, all are one sparse column.
"""

import re
from collections.abc import Iterator

import numpy as np

from playground.core.data.columns import SparseColumn
from playground.core.data.lifts import symbol
from playground.core.limits import (
    MAX_FEATURES,
    MAX_SPARSE_VALUES,
    MAX_VALUES,
    check_size,
    check_sparse_size,
)
from playground.core.task import Task, silently
from playground.core.words import counted
from playground.files.names import quoted
from playground.files.tables.first_table import FirstTable
from playground.files.tables.grid import Grid, Layout, Row
from playground.files.tables.index_rows import Collected, IndexRow, batches, collect
from playground.files.tables.reading import TableError
from playground.files.tables.text import Text

VECTORS = "features"  # The name of the sparse column.
_PAIRS = r"(qid:\d+\s+)?(0|[1-9]\d*):[^\s:,;]+(\s+\d+:\S+)*\s*(#.*)?\s*"
_LINE = re.compile(rf"\s*[^\s:;]+\s+{_PAIRS}")
_ANY_LINE = re.compile(rf"\s*([^\s:;]+\s+)?{_PAIRS}")
_LAST_INDEX = re.compile(r"(?<!\S)(\d{1,18}):\S*\s*$")


def is_libsvm(head: list[str], first: FirstTable | None) -> bool:
    """Rows to predict need no label."""
    lines = [line for line in head[:20] if not line.startswith("#")]
    pattern = _ANY_LINE if first and first.width else _LINE
    lines = [line for line in lines if len(line.split()) > 1 or pattern.fullmatch(line)]
    return 2 * sum(bool(pattern.fullmatch(line)) for line in lines) > len(lines)


def read_libsvm(text: Text, first: FirstTable | None) -> Task[Grid]:
    """With a `first` table that has such features, its indices are the ones that are read."""
    first = first if first and first.width else None

    def rows() -> Iterator[IndexRow]:
        return _index_rows(text, needs_label=not first or first.needs_label)

    count, values = yield from count_pairs(
        rows(), first.width if first else None, bool(first and first.vectors)
    )
    room = values if values <= MAX_SPARSE_VALUES else 0
    found = yield from collect(rows(), count, room, lambda: 0.9 * text.progress())
    lowest = found.lowest if not first or first.first_index is None else first.first_index
    width = first.width if first else found.highest + 1 - lowest
    if first.vectors if first else not _fits_a_table(count, width):
        check_sparse_size(width, values)
        return (yield from sparse_grid(found, lowest, width, first))
    layout = Layout([*map(symbol, range(width)), "label"], label=width, first_index=lowest)
    if found.lowest < lowest or found.highest >= lowest + width:
        layout.notes.append(_on_other_indices("the values", lowest, width))
    dense = _dense_rows(rows(), lowest, width)
    return Grid(layout, dense, lambda: 0.9 + text.progress() / 10, free_form=False)


def count_pairs(
    rows: Iterator[IndexRow], width: int | None, is_sparse: bool
) -> Task[tuple[int, int]]:
    """The rows, and at least their values. Too many are refused before any number is read.

    Without a `width`, the last index of each row gives one.
    """
    count = values = highest = 0
    for batch in batches(rows):
        count, values = count + len(batch), values + sum(row.pairs.count(":") for row in batch)
        last = (_LAST_INDEX.search(row.pairs, max(len(row.pairs) - 40, 0)) for row in batch)
        highest = max(highest, *(int(match[1]) if match else 0 for match in last))
        yield 0.0
    check_size(count)
    if is_sparse or not _fits_a_table(count, width or highest):
        check_sparse_size(width or highest, values)
    return count, values


def sparse_grid(found: Collected, lowest: int, width: int, first: FirstTable | None) -> Task[Grid]:
    vectors, outside = yield from silently(found.matrix(lowest, width))
    name = first.vectors if first and first.vectors else VECTORS
    column = SparseColumn(name, np.arange(vectors.shape[0]), vectors, first_index=lowest)
    layout = Layout([name, first.label if first else "label"], label=1, vectors={0: column})
    if outside:
        layout.notes.append(_on_other_indices(counted(outside, "value"), lowest, width))
    elif not first:
        stored = counted(vectors.nnz, "value")
        layout.notes.append(f"Its {width:,} features are kept sparse, as {stored} other than 0.")
    return Grid(layout, found.rows(), lambda: 0.95, free_form=False)


def _fits_a_table(rows: int, features: int) -> bool:
    return features <= MAX_FEATURES and rows * features <= MAX_VALUES


def _on_other_indices(values: str, lowest: int, width: int) -> str:
    return f"Left out {values} outside the first table's indices, {lowest} to {lowest + width - 1}."


def _dense_rows(rows: Iterator[IndexRow], lowest: int, width: int) -> Iterator[Row]:
    for row in rows:
        cells = ["0"] * width + [row.label]
        for index, value in row.split().items():
            if 0 <= index - lowest < width:
                cells[index - lowest] = value
        yield Row(row.number, cells)


def _index_rows(text: Text, needs_label: bool) -> Iterator[IndexRow]:
    for number, line in enumerate(text.lines(), 1):
        label, pairs = _first_word(line := line.partition("#")[0])
        if ":" in label:
            if needs_label:
                raise TableError(f"Row {number:,} has no label before {quoted(label)}.")
            label, pairs = "?", line.lstrip()
        if label:
            yield IndexRow(number, label, _first_word(pairs)[1] if pairs[:4] == "qid:" else pairs)


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest
