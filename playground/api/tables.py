"""From arrays, lists or data frames to columns."""

import sys
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Floats
from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    SparseColumn,
    TextColumn,
)
from playground.core.data.dataset import FROM_PYTHON, Dataset, free_name
from playground.core.data.lifts import symbol
from playground.core.data.sentences import SAMPLE, are_sentences
from playground.core.data.table import Table, check_magnitude
from playground.core.data.target import NO_LABEL, TargetKind
from playground.core.limits import MAX_CLASSES, BadInput, check_size, check_sparse_size
from playground.core.matrix import sparse

_NUMERIC = "biuf"


def vectors_of(X: Any) -> SparseColumn | None:
    """A copy of a SciPy sparse matrix. Whoever has one has imported SciPy."""
    scipy = sys.modules.get("scipy.sparse")
    if not (scipy and scipy.issparse(X)):
        return None
    if X.ndim != 2 or X.dtype.kind not in _NUMERIC:
        raise BadInput("A sparse X must have a row of real numbers for each point.")
    check_size(X.shape[0])
    check_sparse_size(X.shape[1], X.nnz)
    vectors = sparse(X).copy()
    vectors.sum_duplicates()
    vectors.eliminate_zeros()
    if len(bad := np.flatnonzero(~np.isfinite(vectors.data))):
        row = np.searchsorted(vectors.indptr, bad[0], side="right") - 1
        raise BadInput(f"X[{row}] has a value that is missing or infinite.")
    check_magnitude(vectors.data)
    return SparseColumn("X", np.arange(X.shape[0]), vectors, first_index=0)


def text_column(name: str, cells: NDArray[Any]) -> TextColumn:
    texts = ((text or "").encode(errors="replace").decode() for text in texts_of(cells))
    return TextColumn.of(name, list(texts))


def cells_of(X: ArrayLike) -> NDArray[Any]:
    """Rows by columns, each cell as the caller has it. A flat list is one column."""
    if isinstance(X, list | tuple) and X and isinstance(X[0], str):
        # NumPy would give every sentence the room of the longest.
        return np.fromiter(X, dtype=object)[:, None]
    try:
        given = np.asarray(X)
    except ValueError:
        raise BadInput("X must be rows of values, all of one length.") from None
    if given.ndim not in (1, 2):
        raise BadInput(f"X must have a row for each point, and not the shape {given.shape}.")
    if given.dtype.kind == "U":  # NumPy turns the numbers and the NaN beside text into text.
        given = np.asarray(X, dtype=object)
    return given[:, None] if given.ndim == 1 else given


def column_names(X: ArrayLike) -> list[str]:
    """Those of a data frame, if it has named them."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def column_titles(X: ArrayLike, count: int) -> list[str]:
    """What a message calls each column."""
    return [f"Column {name!r} of X" for name in column_names(X) or range(count)]


def numbers_of(cells: NDArray[Any], title: str) -> Floats:
    """None, NaN and pandas' NA are missing values."""
    if cells.dtype.kind in _NUMERIC:
        return cells.astype(np.float64, copy=False)
    values = np.empty(len(cells))
    for row, cell in enumerate(cells.tolist()):
        if (number := _number(cell)) is None:
            raise BadInput(f"{title} must hold real numbers only, but has {cell!r:.50}.")
        values[row] = number
    return values


def texts_of(cells: NDArray[Any]) -> list[str | None]:
    """The values of a category. An empty one is missing, as in a table."""
    return [None if _is_missing(cell) else str(cell) or None for cell in cells.tolist()]


def dataset_of(X: ArrayLike, y: ArrayLike, kind: TargetKind | None) -> tuple[Dataset, NDArray[Any]]:
    """The data set, and the label of each of its classes as the caller has it."""
    table = _table(X)
    # NumPy would turn the NaN or the numbers in a list of text into text.
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if labels.shape != (len(table),):
        raise BadInput(
            f"y needs one label for each of the {len(table):,} rows of X, "
            f"but has the shape {labels.shape}."
        )
    kind = kind or _kind_of(labels)
    name = getattr(y, "name", None)
    if not isinstance(name, str):
        name = "y" if kind is TargetKind.NUMBER else "class"
    name, last = free_name(name, table.names), len(table.columns)
    column: NumberColumn | CategoryColumn
    if kind is TargetKind.NUMBER:
        classes, column = np.empty(0), NumberColumn(name, numbers_of(labels, "y").copy())
        check_magnitude(column.cells)
    else:
        classes, codes = _classes(labels)
        column = CategoryColumn(name, codes, tuple(map(str, classes)))
    return Dataset.labeled(FROM_PYTHON, table.with_column(last, column), last, kind), classes


def _table(X: ArrayLike) -> Table:
    if vectors := vectors_of(X):
        return Table((vectors,))
    cells = cells_of(X)
    check_size(*cells.shape)
    if not (count := cells.shape[1]):
        raise BadInput("X needs at least one column.")
    names: list[str] = []
    for name in column_names(X) or map(symbol, range(count)):
        names.append(free_name(name, names))
    values, categories = np.zeros(cells.shape, order="F"), dict[int, Column]()
    for j, title in enumerate(column_titles(X, count)):
        if _holds_words(cells[:, j]):
            categories[j] = _of_words(names[j], cells[:, j], title, count == 1)
        else:
            values[:, j] = numbers_of(cells[:, j], title)
    check_magnitude(values)
    numbers = Table.of_numbers(names, values).columns
    return Table(tuple(categories.get(j, column) for j, column in enumerate(numbers)))


def _holds_words(cells: NDArray[Any]) -> bool:
    """A word among numbers is a typo or a mark for a missing value, and makes no category."""
    if cells.dtype.kind in _NUMERIC:
        return False
    known = [cell for cell in cells.tolist() if not _is_missing(cell)]
    if not all(isinstance(cell, str) for cell in known):
        return False
    distinct = set(known) - {""}
    return 2 * sum(_number(cell) is not None for cell in distinct) < len(distinct)


def _of_words(name: str, cells: NDArray[Any], title: str, is_alone: bool) -> Column:
    """A category, or sentences."""
    texts = texts_of(cells)
    levels, known = sorted({text for text in texts if text is not None}), [*filter(None, texts)]
    are_many = len(levels) > MAX_CLASSES or 2 < len(levels) == len(known)
    # Two sentences are no category where nothing else could be learned from.
    is_text = are_many or (is_alone and len(levels) == len(known))
    if is_text and are_sentences(name, known[:SAMPLE]):
        return text_column(name, cells)
    if are_many:
        raise BadInput(
            f"{title} holds names, not sentences: leave it out. "
            f"A category has at most {MAX_CLASSES} values, which recur."
        )
    places = {None: NO_CODE} | {level: k for k, level in enumerate(levels)}
    return CategoryColumn(name, np.array([places[text] for text in texts]), tuple(levels))


def _kind_of(labels: NDArray[Any]) -> TargetKind:
    """Numbers are classes too, unless there are too many different ones."""
    if labels.dtype.kind in _NUMERIC:
        count = len(np.unique(labels[labels == labels]))
    else:
        distinct = [label for label in set(labels.tolist()) if not _is_missing(label)]
        count = len(distinct) if all(isinstance(label, Real) for label in distinct) else 0
    return TargetKind.NUMBER if count > MAX_CLASSES else TargetKind.CLASSES


def _number(cell: Any) -> float | None:
    try:
        return np.nan if _is_missing(cell) else float(cell)
    except (TypeError, ValueError):
        return None


def _classes(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct labels in order, and each row's place among them."""
    if labels.dtype != object:
        known = labels == labels  # NaN does not equal itself.
        classes, places = np.unique(labels[known], return_inverse=True)
        check_size(classes=len(classes))
        codes = np.full(len(labels), NO_LABEL)
        codes[known] = places
        return classes, codes
    distinct = [label for label in set(labels.tolist()) if not _is_missing(label)]
    check_size(classes=len(distinct))
    try:
        distinct.sort()
        alike = np.array(distinct)
    except TypeError:
        distinct.sort(key=str)
        alike = np.array(distinct, dtype=object)
    place = {label: k for k, label in enumerate(distinct)}
    return alike, np.array([place.get(label, NO_LABEL) for label in labels.tolist()], dtype=int)


def _is_missing(label: Any) -> bool:
    # pandas' NA answers a comparison with itself, and so is neither equal nor unequal.
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)
