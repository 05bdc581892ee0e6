"""What the import preview shows, worked out off the GUI thread."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from playground.core.data.ranking import starting_features
from playground.core.task import Task
from playground.files.tables import NO_CHOICES, Choices, Reading, read_table


@dataclass(frozen=True, eq=False)
class PreviewContent:
    choices: Choices
    reading: Reading
    checked: tuple[int, ...]  # The columns to train on at first, as the reading counts them…
    features: tuple[int, ...] = ()  # …and as its data set does.
    incomplete: int = 0  # The rows that lack one of them…
    unlabeled: int = 0  # …and those that lack only their label.
    error: str = ""


def read_for_preview(
    source: Path | str, choices: Choices = NO_CHOICES, earlier: PreviewContent | None = None
) -> Task[PreviewContent]:
    """Where only other features are wanted than `earlier`, the source is not read again."""
    if earlier and _covers(earlier, choices):
        reading, checked = earlier.reading, tuple(map(int, choices.features or ()))
    else:
        reading = yield from read_table(source, choices)
        checked = reading.features
    if (dataset := reading.dataset) is None or not checked:
        unchecked = reading.label is not None and choices.features == ()
        error = "Check at least one feature." if unchecked else str(reading.error)
        return PreviewContent(choices, reading, checked, error=error)
    _ = dataset.target.counts  # Cached here, for the GUI thread to find.
    yield None
    names, table = [column.name for column in reading.columns], dataset.table
    if choices.features is None:
        checked = tuple(names.index(table.names[j]) for j in starting_features(dataset))
    features = tuple(table.names.index(names[j]) for j in checked)
    complete = np.ones(len(table), dtype=bool)
    for j in features:
        complete &= table[j].known
        yield None
    incomplete, unlabeled = map(np.count_nonzero, (~complete, complete & ~dataset.target.known))
    return PreviewContent(choices, reading, checked, features, int(incomplete), int(unlabeled))


def _covers(earlier: PreviewContent, choices: Choices) -> bool:
    return (
        earlier.reading.dataset is not None
        and choices.features is not None
        and set(choices.features) <= set(earlier.reading.features)
        and replace(earlier.choices, features=choices.features) == choices
    )
