"""What is made to hand out holds what is shown or trained on, and what the teacher adds by name."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from playground.core.arrays import Mask
from playground.core.data.columns import NO_CODE, CategoryColumn, Column, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import View
from playground.files.names import find_class, quoted, quoted_list


def used_columns(experiment: Experiment) -> set[int]:
    """The label, the features, and the column that marks the held-out rows."""
    where = [experiment.test_where.column] if experiment.test_where else []
    return {experiment.dataset.label, *experiment.features.columns, *where}


def unused_names(experiment: Experiment, keep: Collection[str] = ()) -> tuple[str, ...]:
    """The columns that are not in use and the hidden classes, apart from those in `keep`."""
    dataset, used = experiment.dataset, used_columns(experiment)
    names = [name for j, name in enumerate(dataset.table.names) if j not in used]
    names += [point_class.name for point_class in dataset.target.classes if point_class.hidden]
    return tuple(name for name in dict.fromkeys(names) if name not in keep)


def handed_out(experiment: Experiment, keep: Collection[str] = ()) -> Experiment:
    """The same run from fewer columns, classes and levels. A class in `keep` stays hidden."""
    dataset, used, where = experiment.dataset, used_columns(experiment), experiment.test_where
    columns = [j for j, name in enumerate(dataset.table.names) if j in used or name in keep]
    labels = [k for k, c in enumerate(dataset.target.classes) if not c.hidden or c.name in keep]
    rows = rows_handed_out(experiment, keep)
    part = replace(dataset, table=dataset.table.only(columns), label=columns.index(dataset.label))
    if len(labels) < len(dataset.styles):
        part = part.take(np.flatnonzero(rows))
        part = part.with_classes(part.class_target.with_only(labels))
    kept = enumerate(part.table.columns)
    table = Table(tuple(c if j == part.label else _without_leftovers(c) for j, c in kept))
    features = tuple(map(columns.index, experiment.features.columns))
    return replace(
        experiment,
        dataset=replace(part, table=table),
        features=replace(experiment.features, columns=features),
        models=tuple(_weighing_only(model, part.target.names) for model in experiment.models),
        test_where=where and replace(where, column=columns.index(where.column)),
    )


def rows_handed_out(experiment: Experiment, keep: Collection[str] = ()) -> Mask:
    """A row without a label may be of a class that is left out. It then stays only if it shows."""
    dataset, features = experiment.dataset, experiment.features
    target = dataset.target
    gone = [k for k, c in enumerate(target.classes) if c.hidden and c.name not in keep]
    if not gone:
        return np.ones(len(dataset), dtype=bool)
    placed = np.ones(len(dataset), dtype=bool)
    for j in () if features.fill else features.columns:
        placed &= dataset.table[j].known
    rows: Mask = ~np.isin(target.y, gone) & (target.known | placed)
    return rows


def handed_out_view(view: View, whole: Experiment, part: Experiment) -> View:
    """Where an axis has lost a level, the others have moved, so the view is fitted anew."""
    axes = zip(whole.outline.encodings[:3], part.outline.encodings, strict=False)
    same_ticks = all(old.levels == new.levels for old, new in axes)
    return view if same_ticks else replace(view, box=(), probe=())


def _without_leftovers(column: Column) -> Column:
    """Without what only rows that are gone had. Files take texts and vectors row by row."""
    if isinstance(column, TextColumn):
        return replace(column, fault="")  # It quotes a cell.
    if isinstance(column, CategoryColumn):
        present = np.bincount(column.cells + 1, minlength=len(column.levels) + 1)[1:] > 0
        if len(column.cells) and not present.all():  # An empty plot still needs its ticks.
            codes = np.append(present.cumsum() - 1, NO_CODE).astype(np.int8)
            levels = tuple(compress(column.levels, present))
            return replace(column, cells=codes[column.cells], levels=levels)
    return column


def _weighing_only(model: Model, classes: Sequence[str]) -> Model:
    if not isinstance(model.class_weight, tuple):
        return model
    weights = tuple(pair for pair in model.class_weight if pair[0] in classes)
    return replace(model, class_weight=weights or None)


def find_names(wanted: Sequence[str], dataset: Dataset) -> set[str]:
    """The columns and classes that someone means. A number is a name here, never a position."""
    names = list(dict.fromkeys([*dataset.table.names, *dataset.target.names]))
    found = set()
    for name in wanted:
        try:
            found.add(names[find_class(name, names)])
        except BadInput:
            raise BadInput(
                f"{quoted(name)} names no single column or class: choose from {quoted_list(names)}."
            ) from None
    return found
