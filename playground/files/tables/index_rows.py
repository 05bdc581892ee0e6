"""Rows of a label and index:value pairs, collected into a sparse matrix a batch at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Ints, blocks
from playground.core.limits import MAX_MAGNITUDE, MAX_SPARSE_FEATURES, BadInput
from playground.core.matrix import Sparse, sparse
from playground.core.task import Task
from playground.files.index_pairs import pair_value, split_pairs
from playground.files.tables.body import PREVIEW_ROWS
from playground.files.tables.grid import Row
from playground.files.tables.reading import TableError

_PLAIN_PAIRS = re.compile(r"(?>(?:\s*+\d{1,9}+:[-+.\deE]++(?!\S))*)\s*+", re.ASCII)
_CHARACTERS_A_TURN = 60_000
_PAIRS_SHOWN = 12


class IndexRow(NamedTuple):
    number: int
    label: str
    pairs: str

    @property
    def where(self) -> str:
        return f"Row {self.number:,}"

    def split(self) -> dict[int, str]:
        try:
            return split_pairs(self.pairs, self.where)
        except BadInput as error:
            raise TableError(str(error)) from None


@dataclass
class Collected:
    indices: Ints  # As the file has them.
    values: Floats
    ends: Ints  # Where each row's entries end, after a 0.
    lowest: int = 1  # 0 or 1.
    highest: int = 0
    fault: str = ""  # On the first value that is no plain number.
    numbers: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)  # How the first rows begin.

    def rows(self) -> Iterator[Row]:
        """Each with a cell that stands for its vector, and its label."""
        cells = zip(chain(self.shown, repeat("…")), self.labels, strict=False)
        return map(Row, self.numbers, map(list, cells))

    def matrix(self, first: int, width: int) -> Task[tuple[Sparse, int]]:
        """Of `width` indices from `first`, made in place; and how many values lie outside them."""
        if self.fault:
            raise TableError(self.fault)
        ends, size, outside = self.ends.copy(), 0, 0
        row_cost = int(ends[-1]) // len(ends) + 1
        for rows in blocks(len(ends) - 1, row_cost, 200_000):
            old = self.ends[rows.start : rows.stop + 1]
            indices, values = self.indices[old[0] : old[-1]] - first, self.values[old[0] : old[-1]]
            kept = (values != 0) & (indices >= 0) & (indices < width)
            before = size + np.append(0, np.cumsum(kept))
            ends[rows.start : rows.stop + 1] = before[old - old[0]]
            outside += int(np.count_nonzero(values[~kept]))
            new = slice(size, size := int(before[-1]))
            self.indices[new], self.values[new] = indices[kept], values[kept]
            yield None
        shape = (len(ends) - 1, width)
        return sparse(self.values[:size], self.indices[:size], ends, shape=shape), outside


def collect(
    rows: Iterator[IndexRow], count: int, room: int, progress: Callable[[], float]
) -> Task[Collected]:
    """There are `count` rows. With no `room` for values, only the range of indices is kept."""
    found = Collected(np.empty(room, np.int32), np.empty(room), np.zeros(count + 1, np.int32))
    for batch in batches(rows):
        sizes, indices, values = _plain_pairs(batch) or _any_pairs(batch, found)
        found.lowest = int(indices.min(initial=found.lowest))
        found.highest = int(indices.max(initial=found.highest))
        if room:
            done = len(found.labels)
            start = found.ends[done]
            found.ends[done + 1 : done + 1 + len(batch)] = start + np.cumsum(sizes)
            # Past the limit, an index is refused or left out whatever its size.
            found.indices[start : start + len(indices)] = indices.clip(max=MAX_SPARSE_FEATURES + 1)
            found.values[start : start + len(values)] = values
        found.numbers += (row.number for row in batch)
        found.labels += (row.label for row in batch)
        for row in batch[: PREVIEW_ROWS - len(found.shown)]:
            found.shown.append(" ".join(row.pairs.split()[:_PAIRS_SHOWN]) or "…")
        yield progress()
    return found


def batches(rows: Iterator[IndexRow]) -> Iterator[list[IndexRow]]:
    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        if (characters := characters + len(row.pairs) + 40) > _CHARACTERS_A_TURN:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _plain_pairs(batch: Sequence[IndexRow]) -> tuple[Ints, Ints, Floats] | None:
    """The fast way, where each row has plain numbers at rising indices."""
    text = " ".join(row.pairs for row in batch)
    if not _PLAIN_PAIRS.fullmatch(text):
        return None
    try:
        numbers = np.array(text.replace(":", " ").split(), dtype=np.float64)
    except ValueError:
        return None
    sizes = np.array([row.pairs.count(":") for row in batch])
    indices, values = numbers[::2].astype(np.int64), numbers[1::2]
    is_rising = (np.diff(indices) > 0) | (np.diff(np.repeat(np.arange(len(batch)), sizes)) > 0)
    fits = is_rising.all() and np.abs(values).max(initial=0) <= MAX_MAGNITUDE
    return (sizes, indices, values) if fits else None


def _any_pairs(batch: Sequence[IndexRow], found: Collected) -> tuple[Ints, Ints, Floats]:
    sizes, indices, values = [], [], []
    for row in batch:
        sizes.append(len(pairs := row.split()))
        for index in sorted(pairs):
            indices.append(index)
            try:
                values.append(pair_value(index, pairs[index], row.where))
            except BadInput as error:
                # As a column of its own, it may yet be read: as a missing value, say.
                found.fault = found.fault or str(error)
                values.append(0.0)
    return np.array(sizes), np.array(indices, dtype=np.int64), np.array(values)
