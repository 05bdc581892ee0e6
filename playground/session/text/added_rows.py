"""What to say when a gesture adds rows to a table of real measurements."""

from playground.core.data.dataset import FROM_PYTHON, MY_POINTS, Dataset
from playground.core.data.lifts import symbol
from playground.core.words import counted
from playground.session.text.formatting import short


def added_rows(before: Dataset, after: Dataset) -> str:
    """Empty for points that are made up anyway, where adding more is what a click is for."""
    count = len(after) - len(before)
    if count <= 0 or _made_up(after):
        return ""
    rows = "a row" if count == 1 else counted(count, "row")
    point_class = after.target.classes[after.target.y[-1]]
    return f"Added {rows} of class {short(point_class.name)} to {short(after.name, 40)}."


def _made_up(dataset: Dataset) -> bool:
    """Samples and generated points have the columns x₁, x₂, …; an import is never given those."""
    plain = all(name == symbol(j) for j, name in enumerate(dataset.table.names[:-1]))
    return (plain and dataset.name != FROM_PYTHON) or dataset.name == MY_POINTS
