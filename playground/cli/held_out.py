"""Held-out rows from a column's value, and more rows from another file."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from playground.cli.arguments import given
from playground.cli.progress import watched
from playground.core.data.columns import CategoryColumn, NumberColumn
from playground.core.data.dataset import Dataset
from playground.core.data.held_out import HeldOutWhere
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.files.names import find_column, quoted

if TYPE_CHECKING:
    from playground.files.tables import Choices, MoreRows


def marking_column(text: str, names: Sequence[str]) -> tuple[int, str]:
    """The column and the value in COLUMN=VALUE, either of which may hold an equals sign."""
    parts = text.split("=")
    for count in range(len(parts) - 1, 1, -1):
        with suppress(BadInput):
            return find_column("=".join(parts[:count]), names), "=".join(parts[count:]).strip()
    return find_column(parts[0].strip(), names), "=".join(parts[1:]).strip()


def marked_rows(options: Namespace, dataset: Dataset, names: Sequence[str]) -> HeldOutWhere | None:
    """Those of --test-where. `names` are the columns as the source numbers them."""
    if options.test_where is None:
        return None
    from playground.files.tables import parse_cell

    try:
        number, text = marking_column(options.test_where, names)
        index = find_column(names[number], dataset.table.names)
        column = dataset.table[index]
        if index == dataset.label:
            raise BadInput(f"{column.name} is the label, so it cannot mark the held-out rows.")
        value: str | float = text
        if isinstance(column, NumberColumn | CategoryColumn):
            value = parse_cell(column, text)
            if isinstance(column, CategoryColumn) and value == value:
                value = column.levels[int(value)]
        if not (rows := column.rows_with(value)).any() or rows.all():
            which, rest = ("Every", ", so none is left to train on") if rows.any() else ("No", "")
            raise BadInput(f"{which} row has {quoted(text)} in {quoted(column.name)}{rest}.")
    except BadInput as error:
        raise BadInput(f"--test-where: {error}") from None
    return HeldOutWhere(index, value)


def more_rows(
    path: Path,
    experiment: Experiment,
    use: Literal["test", "predict"],
    options: Namespace,
    first: "Choices | None",
) -> "MoreRows":
    """`first` is how DATA was read, if it is a table. Notes and errors name the file."""
    from playground.files.tables import NO_CHOICES, read_more_rows

    if not path.exists():
        raise BadInput(f"The file {path} does not exist.")
    choices = replace(first or NO_CHOICES, **given(options, "missing"))
    try:
        more = watched(
            "Reading",
            read_more_rows(path, experiment.dataset, experiment.features.columns, use, choices),
        )
    except BadInput as error:
        raise BadInput(f"{path.name}: {error}") from None
    return replace(more, notes=tuple(f"{path.name}: {note}" for note in more.notes))
