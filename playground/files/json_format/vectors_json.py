"""How a sparse column is stored: for each row, the indices and the values that are not zero."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints, blocks
from playground.core.data.columns import NO_CODE, SparseColumn
from playground.core.limits import MAX_MAGNITUDE, BadInput, check_size, check_sparse_size
from playground.core.matrix import row_width, sparse
from playground.core.task import Task
from playground.files.json_format.bulk_json import Parts
from playground.files.json_format.typed_json import as_object, build, differences
from playground.files.names import quoted

_LISTS = ("sizes", "indices", "entries")
_VALUES_A_TURN = 200_000


@dataclass(frozen=True)
class _StoredVectors:
    """The keys of `vectors`, apart from its lists."""

    width: int = 0
    first_index: int = 1


def vectors_to_json(column: SparseColumn) -> dict[str, Any]:
    """Only the vectors of its rows, in their order."""
    vectors, known = column.vectors, column.known
    places = column.cells[known]
    sizes = np.full(len(known), NO_CODE)
    sizes[known] = np.diff(vectors.indptr)[places]

    def parts(name: str) -> Iterator[NDArray[Any]]:
        for cut in blocks(len(places), row_width(vectors) + 1, _VALUES_A_TURN):
            yield getattr(vectors[places[cut]], name)

    count, stored = int(sizes[known].sum()), _StoredVectors(vectors.shape[1], column.first_index)
    lists = sizes, Parts(parts("indices"), count), Parts(parts("data"), count)
    return differences(stored, _StoredVectors, _StoredVectors) | dict(
        zip(_LISTS, lists, strict=True)
    )


def vectors_from_json(name: str, document: Any) -> Task[SparseColumn]:
    """It takes the lists out of `document`, to free their memory."""
    settings, what = as_object(document, "vectors"), f"The vectors of {quoted(name)}"
    sizes, indices, entries = lists = [settings.pop(key, None) for key in _LISTS]
    stored: _StoredVectors = build(_StoredVectors, settings, "vectors")
    if not all(isinstance(each, np.ndarray) and each.ndim == 1 for each in lists):
        raise BadInput(f"{what} need three lists of numbers: sizes, indices and entries.")
    if stored.width < 1 or stored.first_index not in (0, 1):
        raise BadInput(f"{what} need a width of at least 1, and a first_index of 0 or 1.")
    check_size(len(sizes))
    check_sparse_size(stored.width, len(entries))
    sizes = np.where(np.isnan(sizes), NO_CODE, sizes)
    counts = sizes.clip(min=0)
    fit = _are_whole(sizes, NO_CODE, stored.width + 1)
    if not (fit and counts.sum() == len(indices) == len(entries)):
        raise BadInput(f"{what} need as many indices and entries as their sizes add up to.")
    ends = np.append(0, counts.cumsum()).astype(np.int32)
    places = np.empty(len(indices), dtype=np.int32)
    for rows in blocks(len(sizes), len(entries) // len(ends) + 1, _VALUES_A_TURN):
        cut = slice(ends[rows.start], ends[rows.stop])
        if not (
            _are_whole(indices[cut], 0, stored.width)
            and _rise(indices[cut], np.diff(ends[rows.start : rows.stop + 1]))
        ):
            raise BadInput(
                f"{what} need indices from 0 to {stored.width - 1:,} that rise in each row."
            )
        if not np.all(np.abs(entries[cut]) <= MAX_MAGNITUDE):
            raise BadInput(f"{what} need entries that are numbers within ±{MAX_MAGNITUDE:g}.")
        places[cut] = indices[cut]
        yield 1.0
    vectors = sparse(entries, places, ends, shape=(len(sizes), stored.width))
    cells = np.where(sizes == NO_CODE, NO_CODE, np.arange(len(sizes)))
    return SparseColumn(name, cells, vectors, first_index=stored.first_index)


def _are_whole(numbers: Floats, low: int, stop: int) -> bool:
    return bool(np.all((numbers >= low) & (numbers < stop) & (numbers == np.floor(numbers))))


def _rise(indices: Floats, sizes: Ints) -> bool:
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return bool(np.all((np.diff(indices) > 0) | (np.diff(rows) > 0)))
