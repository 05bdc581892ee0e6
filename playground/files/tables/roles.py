"""Which column is the label, and which only number the rows."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import MAX_CLASSES
from playground.files.names import squeezed
from playground.files.tables.cells import read_cell
from playground.files.tables.classes import Classes
from playground.files.tables.name_rules import TEXT_MARK, id_rank, label_rank

# A shorter run of 1, 2, 3, … under a name of its own may well be hours or doses.
_LONG_COUNT = 20


def find_label(names: Sequence[str], classes: Sequence[Classes | None]) -> int | None:
    """The column whose name says so, or else one with few distinct values, the last preferred."""
    few = {j: c for j, c in enumerate(classes) if c and 1 <= len(c.names) <= MAX_CLASSES}
    several = {j: c for j, c in few.items() if len(c.names) > 1}
    sure = [j for j, name in enumerate(names) if label_rank(name) == 2]
    if sure:
        return max(sure, key=lambda j: (j in several, j))
    plain = [squeezed(name) for name in names]
    for j in reversed(several):
        # Beside an x, y is the second coordinate.
        is_y = plain[j] == "y" and "x" not in plain and _score(several[j]) == 2
        if label_rank(names[j]) or is_y:
            return j

    scores = {j: _score(c) for j, c in several.items() if id_rank(names[j]) < 2}
    best = max(scores.values(), default=0)
    last = max((j for j, c in enumerate(classes) if c is None or c.names), default=-1)
    ends_in_text = last in few and few[last].are_text
    if ends_in_text and (scores.get(last) or (last not in several and best < 2)):
        return last
    if ends_in_text and best < 2:
        return None
    if not best:
        return None
    candidates = [j for j, score in scores.items() if score == best]
    words = [j for j in candidates if few[j].are_text]
    # Small whole numbers are often scores, so words win, unless a last column has no more values.
    if words and not (last in candidates and len(few[last].names) <= len(few[words[-1]].names)):
        return words[-1]
    ends = [j for j in candidates if j in (0, last)]
    return (ends or candidates)[-1]


def _score(classes: Classes) -> int:
    """2 for a column that looks like a label, 1 for one that could be, else 0."""
    distinct, rows = len(classes.names), sum(classes.counts)
    if classes.are_text:
        return 2 if 2 * distinct <= rows else 1 if distinct < rows or rows <= 5 else 0
    if not all(read_cell(name).value.is_integer() for name in classes.names):
        return 1 if distinct**2 <= rows else 0
    if distinct == 2 or distinct**2 <= rows:
        return 2
    return 1 if distinct < rows and (2 * distinct <= rows or distinct <= 5) else 0


def is_row_id(name: str, values: Floats, is_first: bool, others: Sequence[Floats]) -> bool:
    """`others` are the remaining numeric columns, apart from the label."""
    rank = id_rank(name)
    if name.startswith(TEXT_MARK) or not (rank or is_first):
        return False
    known = values[~np.isnan(values)]
    if not len(known) or np.any(known != np.rint(known)):
        return False
    if rank == 2:
        return True
    if not others:
        return False
    steps = np.diff(known)
    counts_up = len(known) > 2 and bool(np.all(steps == 1))
    if name:
        counts_rows = counts_up and known[0] in (0, 1) and len(known) >= _LONG_COUNT
        return counts_rows or (rank == 1 and _share_distinct(known) == 1)
    if counts_up and known[0] in (0, 1):
        # In a few hand-made points of whole numbers, 1, 2, 3 is just a coordinate.
        measured = any(np.any(other[:_LONG_COUNT] % 1 > 0) for other in others)
        return len(known) >= (5 if measured else _LONG_COUNT)
    return is_first and _are_serial_numbers(known, others)


def is_unnamed_index(values: Floats) -> bool:
    """pandas and R leave the name above their index empty, and shuffle or filter it with rows."""
    return bool(np.all(values == np.rint(values))) and _share_distinct(values) >= 0.5


def _are_serial_numbers(known: Floats, others: Sequence[Floats]) -> bool:
    """Long, nearly distinct whole numbers that dwarf every other column."""
    if len(known) < 100 or known.min() < 1_000 or len(others) < 3:
        return False
    largest = max(float(np.nanmax(np.abs(other[:1000]), initial=0)) for other in others)
    return _share_distinct(known) >= 0.9 and float(np.median(known[:1000])) > 100 * largest


def _share_distinct(values: Floats) -> float:
    first = values[:5_000]
    return len(np.unique(first)) / len(first)
