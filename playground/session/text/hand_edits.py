"""What to say when a gesture adds rows to a table of real measurements, or relabels one."""

import numpy as np

from playground.core.data.dataset import FROM_PYTHON, MY_POINTS, Dataset
from playground.core.data.lifts import symbol
from playground.core.words import counted
from playground.session.text.formatting import short


def hand_edit(before: Dataset, after: Dataset) -> str:
    """Empty for points that are made up anyway, where adding more is what a click is for."""
    count = len(after) - len(before)
    if count < 0 or _made_up(after):
        return ""
    if not count:
        return _relabeled(before, after)
    rows = "a row" if count == 1 else counted(count, "row")
    name = after.table[after.label].text(len(after) - 1)
    if not name:
        return ""  # A "?" point changes no result.
    of_class = f" of class {short(name)}" * bool(after.target.classes)
    return f"Added {rows}{of_class} to {short(after.name, 40)}."


def _relabeled(before: Dataset, after: Dataset) -> str:
    if not after.target.classes or before.target.y is after.target.y:
        return ""
    rows = np.flatnonzero(before.target.y != after.target.y).tolist()
    if len(rows) != 1:
        return ""
    name = short(after.table[after.label].text(rows[0]))
    return f"Row {rows[0] + 1:,} of {short(after.name, 40)} is now of class {name}."


def _made_up(dataset: Dataset) -> bool:
    """Samples and generated points have the columns x₁, x₂, …; an import is never given those."""
    plain = dataset.table.names[:2] == (symbol(0), symbol(1))
    return (plain and dataset.name != FROM_PYTHON) or dataset.name == MY_POINTS
