"""A column read as class labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Ints
from playground.core.dataset import NO_LABEL
from playground.core.limits import MAX_CLASSES
from playground.files.tables.cells import Spelling, is_bare_number, read_cell
from playground.files.tables.column import Cells
from playground.files.tables.naming import class_of

_MOST_COUNTED = 2 * MAX_CLASSES


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]  # Sorted: numbers by value, then text.
    counts: tuple[int, ...]
    lookup: Ints  # The class of each of the column's distinct cells, or NO_LABEL.
    merged: tuple[str, ...]  # Two spellings of one class, if there are any.

    @property
    def are_text(self) -> bool:
        return not all(map(is_bare_number, self.names))

    def labels(self, cells: Cells) -> Ints:
        return self.lookup[np.frombuffer(cells.codes, dtype=np.uint16)]


def classes_of(cells: Cells) -> Classes | None:
    """None where they are far too many."""
    if cells.distinct is None:
        return None
    counts = np.bincount(np.frombuffer(cells.codes, dtype=np.uint16)).tolist()
    found, keys_seen = [], set()
    for cell in cells.distinct:
        found.append(entry := class_of(cell))
        keys_seen.add(entry and entry[0])
        if len(keys_seen) > _MOST_COUNTED:
            return None
    if not cells.strays and not cells.unit and sum(map(is_bare_number, cells.distinct)) >= 2:
        # Among numbers, a dash or a dot is a gap.
        found = [c if c and is_bare_number(c[1]) else None for c in found]
    spellings: dict[str, Counter[str]] = {}
    for entry, count in zip(found, counts, strict=True):
        if entry:
            spellings.setdefault(entry[0], Counter())[entry[1]] += count
    names = {key: seen.most_common(1)[0][0] for key, seen in spellings.items()}
    keys = sorted(names, key=lambda key: _order(names[key]))
    index = {key: k for k, key in enumerate(keys)}
    return Classes(
        names=tuple(names[key] for key in keys),
        counts=tuple(spellings[key].total() for key in keys),
        lookup=np.array([index[c[0]] if c else NO_LABEL for c in found], dtype=np.int16),
        merged=next((tuple(seen)[:2] for seen in spellings.values() if len(seen) > 1), ()),
    )


def renamed(names: Sequence[str], given: Sequence[str]) -> Sequence[str]:
    """The labels 0, 1, … under the names that the file gives them, where it names them all."""
    known = {str(k): name for k, name in enumerate(given)}
    fits = set(names) <= known.keys() and len({name.casefold() for name in given}) == len(given)
    return [known[name] for name in names] if fits else names


def _order(name: str) -> tuple[bool, float, str]:
    reading = read_cell(name)
    is_number = reading.spelling < Spelling.HUGE and not reading.unit
    return not is_number, reading.value if is_number else 0.0, name.casefold()
