"""What was chosen, in a few words: the columns to train on, and the rows to test on."""

from collections.abc import Callable

from playground.core.data.columns import CategoryColumn, Role, TextColumn
from playground.core.experiment import Experiment
from playground.core.words import exact
from playground.session.column_choices import has_test_file

_SHORT_PAIR = 14  # Two names of this many letters together are written out.
_ROLES = {Role.ID: "row id", Role.SPLIT: "marks a split", Role.IGNORED: "ignored"}


def features(experiment: Experiment, shorten: Callable[[str], str] = str) -> str:
    """What follows "Predict … from"."""
    chosen, total = experiment.features, experiment.column_count
    names = [experiment.dataset.table.names[j] for j in chosen.columns]
    if len(names) == 1:
        text = shorten(names[0])
    elif len(names) < total:
        text = f"{len(names):,} of {total:,} columns"
    elif total == 2:
        text = " and ".join(names) if sum(map(len, names)) <= _SHORT_PAIR else "both columns"
    else:
        text = f"all {total:,} columns"
    return text + ", curved" * (chosen.lift != "none")


def column_note(experiment: Experiment, index: int) -> str:
    """What is worth knowing about a column before choosing it as a feature."""
    column = experiment.dataset.table[index]
    if isinstance(column, TextColumn):
        chosen = index in (*experiment.usual_features, *experiment.features.columns)
        return "text" if chosen else "text, not usable"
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
