"""What the import preview shows, worked out off the GUI thread."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.ranking import starting_features
from playground.core.task import Task
from playground.files.tables import Choices, Table, read_table

FIRST_CHOICES = Choices()


@dataclass(frozen=True)
class StartingFeatures:
    """Columns of the data set to train on at first."""

    features: tuple[int, ...]
    incomplete: int  # The rows that this leaves out.


@dataclass(frozen=True, eq=False)
class PreviewContent:
    choices: Choices
    table: Table
    features: tuple[int, ...]  # The table's columns that were asked for.
    dataset: Dataset | None = None
    pair: StartingFeatures | None = None
    every: StartingFeatures | None = None
    error: str = ""


def read_for_preview(
    source: Path | str, choices: Choices = FIRST_CHOICES, earlier: PreviewContent | None = None
) -> Task[PreviewContent]:
    """Where `earlier` has every column that is wanted, the source is not read again."""
    if earlier and _covers(earlier, choices):
        table = earlier.table
        features = tuple(int(j) for j in choices.features or ())
    else:
        table = yield from read_table(source, choices)
        features = table.features
    if table.dataset is None:
        return PreviewContent(choices, table, features, error=str(table.error))
    if not features:
        return PreviewContent(choices, table, features, error="Check at least one feature.")
    place = dict(zip(table.features, table.trained, strict=True))
    dataset = yield from _narrowed(table.dataset, [place[j] for j in features])
    _ = dataset.target.counts  # Cached here, for the GUI thread to find.
    yield None
    pair = yield from _start(dataset, starting_features(dataset))
    every = yield from _start(dataset, tuple(range(len(features))))
    return PreviewContent(choices, table, features, dataset, pair, every)


def _covers(earlier: PreviewContent, choices: Choices) -> bool:
    return (
        earlier.table.dataset is not None
        and choices.features is not None
        and set(choices.features) <= set(earlier.table.features)
        and replace(earlier.choices, features=choices.features) == choices
    )


def _narrowed(dataset: Dataset, columns: list[int]) -> Task[Dataset]:
    yield None
    table = dataset.table.only([*columns, dataset.label])
    return replace(dataset, table=table, label=len(columns))


def _start(dataset: Dataset, features: tuple[int, ...]) -> Task[StartingFeatures]:
    yield None
    complete = np.all([dataset.table[j].known for j in (*features, dataset.label)], axis=0)
    return StartingFeatures(features, len(dataset) - int(np.count_nonzero(complete)))
