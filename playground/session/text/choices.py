"""What was chosen, in a few words: the columns to train on, and the rows to test on."""

from collections.abc import Callable

from playground.core.data.columns import CategoryColumn, Role, SparseColumn, TextColumn
from playground.core.experiment import Experiment
from playground.core.words import counted, exact
from playground.session.column_choices import has_test_file

_SHORT_PAIR = 14  # Two names of this many letters together are written out.
_ROLES = {Role.ID: "row id", Role.SPLIT: "marks a split", Role.IGNORED: "ignored"}


def features(experiment: Experiment, shorten: Callable[[str], str] = str) -> str:
    """What follows "Predict … from"."""
    chosen, total = experiment.features, experiment.column_count
    names = [experiment.dataset.table.names[j] for j in chosen.columns]
    if len(names) == 1:
        text = _one_column(experiment, shorten)
    elif len(names) < total:
        text = f"{len(names):,} of {total:,} columns"
    elif total == 2:
        text = " and ".join(names) if sum(map(len, names)) <= _SHORT_PAIR else "both columns"
    else:
        text = f"all {total:,} columns"
    return text + ", curved" * (chosen.lift != "none")


def _one_column(experiment: Experiment, shorten: Callable[[str], str]) -> str:
    table = experiment.dataset.table
    column = table[experiment.features.columns[0]]
    if isinstance(column, SparseColumn):
        return counted(column.vectors.shape[1], "feature")
    if isinstance(column, TextColumn):
        alone = sum(isinstance(each, TextColumn) for each in table.columns) == 1
        return "its words" if alone else f"words of {shorten(column.name)}"
    return shorten(column.name)


def column_note(experiment: Experiment, index: int) -> str:
    """What is worth knowing about a column before choosing it as a feature."""
    column = experiment.dataset.table[index]
    if isinstance(column, TextColumn):
        return "text, not usable" if column.fault else "its words"
    if experiment.test_where and experiment.test_where.column == index:
        return "marks the test rows"
    if column.role in _ROLES:
        return _ROLES[column.role]
    if missing := len(column.cells) - int(column.known.sum()):
        return f"{missing:,} missing"
    return "category" if isinstance(column, CategoryColumn) else ""


def value_text(value: str | float) -> str:
    return value if isinstance(value, str) else exact(value)


def share_text(share: float) -> str:
    return f"{100 * share:.4g}%"


def test_rows(experiment: Experiment) -> str:
    """Nothing, if no row is held out."""
    if where := experiment.test_where:
        dataset = experiment.dataset
        if has_test_file(dataset) and where.column == len(dataset.table.columns) - 1:
            return "another file"
        return f"{dataset.table.names[where.column]} = {value_text(where.value)}"
    return share_text(experiment.test_share) if experiment.test_share else ""
