"""What is made to hand out holds what is shown or trained on, and what the teacher adds by name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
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
    """The same run and picture from fewer columns and classes. A class in `keep` stays hidden."""
    dataset, used, where = experiment.dataset, used_columns(experiment), experiment.test_where
    columns = [j for j, name in enumerate(dataset.table.names) if j in used or name in keep]
    labels = [k for k, c in enumerate(dataset.target.classes) if not c.hidden or c.name in keep]
    features = tuple(map(columns.index, experiment.features.columns))
    return replace(
        experiment,
        dataset=dataset.subset(columns, labels),
        features=replace(experiment.features, columns=features),
        test_where=where and replace(where, column=columns.index(where.column)),
    )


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
