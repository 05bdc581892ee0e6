"""What a second file needs to know of the first, where its own content cannot tell."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.core.data.columns import SparseColumn, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.lifts import symbol
from playground.core.limits import MAX_FEATURES


@dataclass(frozen=True)
class FirstTable:
    label: str
    classes: tuple[str, ...]
    needs_label: bool
    width: int  # How many features it has by index, as libsvm gives them. Often none.
    first_index: int | None  # What its file called the first of those.
    vectors: str | None  # Its sparse column, if they are in one.
    sentences: str | None  # Its column of text, if nothing else is needed.

    @classmethod
    def of(cls, dataset: Dataset, needed: Sequence[int], first_index: int | None) -> "FirstTable":
        table, names = dataset.table, set(dataset.table.names)
        width = max((j + 1 for j in range(MAX_FEATURES) if symbol(j) in names), default=0)
        vectors = next((c for c in table.columns if isinstance(c, SparseColumn)), None)
        only = table[needed[0]] if len(needed) == 1 else None
        return cls(
            dataset.target.name,
            tuple(dataset.target.names),
            dataset.label in needed,
            vectors.vectors.shape[1] if vectors else width,
            vectors.first_index if vectors else first_index,
            vectors.name if vectors else None,
            only.name if isinstance(only, TextColumn) else None,
        )
