"""How saved files and lessons store a data set: a list of columns, and which is the label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    Role,
    SparseColumn,
    TextColumn,
)
from playground.core.data.dataset import MY_POINTS, Dataset
from playground.core.data.lifts import symbol
from playground.core.data.table import Table, check_magnitude
from playground.core.data.target import TargetKind, class_letter
from playground.core.limits import MAX_LEVELS, MAX_ROWS, BadInput, check_size
from playground.core.task import Task
from playground.files.json_format.bulk_json import Texts
from playground.files.json_format.typed_json import as_object, build, differences
from playground.files.json_format.vectors_json import vectors_from_json, vectors_to_json
from playground.files.names import find_class, find_column, quoted

_MOST_SERIALS = 10 * MAX_ROWS
_MOST_STYLES = 1_000
# The key that holds a column's cells tells its kind. Each has the keys that only it may have.
_KINDS = {"numbers": (), "codes": ("levels",), "texts": ("fault",), "vectors": ()}


@dataclass(frozen=True)
class _StoredDataset:
    """The keys of `dataset`, apart from `columns` and `serials`."""

    name: str = MY_POINTS
    label: int | str | None = None  # By default the last column.
    styles: tuple[int, ...] | None = None  # By default 0, 1, 2, …
    hide: tuple[int | str, ...] = ()
    edited: bool = False


@dataclass(frozen=True)
class _StoredColumn:
    """The keys of a column, apart from its cells."""

    name: str | None = None
    role: Role = Role.FEATURE
    levels: tuple[str, ...] | None = None
    fault: str = ""


def dataset_to_json(dataset: Dataset) -> dict[str, Any]:
    columns, target = dataset.table.columns, dataset.target
    fresh = Dataset.labeled("", dataset.table, dataset.label, target.kind)
    stored = _StoredDataset(
        dataset.name,
        None if dataset.label == len(columns) - 1 else dataset.label,
        None if dataset.styles == fresh.styles else dataset.styles,
        tuple(each.name for each in target.classes if each.hidden),
        dataset.edited,
    )
    document = differences(stored, _StoredDataset, _StoredDataset)
    document["columns"] = [_column_to_json(column) for column in columns]
    if not np.array_equal(dataset.serials, fresh.serials):
        document["serials"] = dataset.serials
    return document


def _column_to_json(column: Column) -> dict[str, Any]:
    stored = _StoredColumn(column.name, column.role)
    cells: dict[str, Any] = {"numbers": column.cells}
    if isinstance(column, CategoryColumn):
        stored, cells = replace(stored, levels=column.levels), {"codes": column.cells}
    elif isinstance(column, TextColumn):
        stored = replace(stored, fault=column.fault)
        cells = {"texts": Texts(column.texts, column.cells)}
    elif isinstance(column, SparseColumn):
        cells = {"vectors": vectors_to_json(column)}
    return differences(stored, _StoredColumn, _StoredColumn) | cells


def dataset_from_json(document: Any) -> Task[Dataset]:
    """Only `columns` is needed. It takes the cells out of `document`, to free their memory."""
    settings = dict(as_object(document, "dataset"))
    entries, serials = settings.pop("columns", None), settings.pop("serials", None)
    stored: _StoredDataset = build(_StoredDataset, settings, "dataset")
    if not (isinstance(entries, list) and entries):
        raise BadInput("The data set lacks its list of columns.")
    table = yield from _table([as_object(entry, "dataset.columns") for entry in entries])

    label = len(entries) - 1 if stored.label is None else column_index(stored.label, table)
    if isinstance(table[label], TextColumn | SparseColumn):
        name = quoted(table.names[label])
        found = "texts" if isinstance(table[label], TextColumn) else "vectors"
        raise BadInput(f"The label {name} needs numbers or codes, not {found}.")
    kind = TargetKind.NUMBER if isinstance(table[label], NumberColumn) else TargetKind.CLASSES
    dataset = replace(Dataset.labeled(stored.name, table, label, kind), edited=stored.edited)
    if stored.styles is not None:
        if len(stored.styles) != len(dataset.styles):
            raise BadInput("The data set needs a style for each class.")
        check_whole(np.array(stored.styles, dtype=np.float64), 0, _MOST_STYLES, "class styles")
        dataset = replace(dataset, styles=stored.styles)
    if serials is not None:
        serials = as_array(serials, 1, "serials")
        if len(serials) != len(dataset):
            raise BadInput("The data set needs a serial number for each row.")
        check_whole(serials, 0, _MOST_SERIALS, "serial numbers")
        dataset = replace(dataset, serials=serials.astype(np.int32))
    return with_hidden(dataset, stored.hide)


def column_index(wanted: int | str, table: Table) -> int:
    """A file gives a column by its name, or by its place from 0."""
    if isinstance(wanted, str):
        return (
            table.names.index(wanted) if wanted in table.names else find_column(wanted, table.names)
        )
    if not 0 <= wanted < len(table.columns):
        raise BadInput(f"There is no column {wanted}: they run from 0 to {len(table.columns) - 1}.")
    return wanted


def class_index(wanted: int | str, dataset: Dataset) -> int:
    names = dataset.class_target.names
    if isinstance(wanted, str):
        return names.index(wanted) if wanted in names else find_class(wanted, names)
    if not 0 <= wanted < len(names):
        raise BadInput(f"There is no class {wanted}: they run from 0 to {len(names) - 1}.")
    return wanted


def with_hidden(dataset: Dataset, classes: Sequence[int | str]) -> Dataset:
    for label in {class_index(wanted, dataset) for wanted in set(classes)}:
        dataset = dataset.hide_class(label)
    return dataset


def _table(entries: Sequence[dict[str, Any]]) -> Task[Table]:
    columns: list[Column] = []
    for j, entry in enumerate(entries):
        columns.append((yield from _column(entry, j)))
        first, rows = len(columns[0].cells), len(columns[j].cells)
        check_size(rows)
        if rows != first:
            raise BadInput(
                f"The columns {quoted(columns[0].name)} and {quoted(columns[j].name)} differ in "
                f"length: {first:,} and {rows:,} rows."
            )
        yield 1.0
    return (yield from side_by_side(columns))


def side_by_side(columns: list[Column]) -> Task[Table]:
    """With the numbers in one array, so that training needs no copy of them."""
    numbers = [j for j, column in enumerate(columns) if isinstance(column, NumberColumn)]
    places: Any = np.empty((len(columns[0].cells), len(numbers)), order="F").T
    for j, place in zip(numbers, places, strict=True):
        place[:] = columns[j].cells
        columns[j] = replace(columns[j], cells=place)
        yield 1.0
    return Table(tuple(columns))


def _column(entry: dict[str, Any], index: int) -> Task[Column]:
    given = {key: entry.pop(key) for key in _KINDS if key in entry}
    stored: _StoredColumn = build(_StoredColumn, entry, "dataset.columns")
    if len(given) != 1:
        raise BadInput("A column needs one of numbers, codes, texts and vectors.")
    key, cells = given.popitem()
    if misplaced := entry.keys() - {"name", "role", *_KINDS[key]}:
        raise BadInput(f"A column of {key} has no {min(misplaced)}.")
    name = stored.name
    if name is None:
        name = "class" if key == "codes" else symbol(index)
    if key == "vectors":
        return replace((yield from vectors_from_json(name, cells)), role=stored.role)
    if key == "texts":
        if not isinstance(cells, np.ndarray):
            raise BadInput(f"The texts of {quoted(name)} must be a list.")
        return TextColumn.of(name, cells, stored.role, stored.fault)
    numbers = as_array(cells, 1, key)
    if key == "numbers":
        check_magnitude(numbers)
        return NumberColumn(name, numbers, role=stored.role)
    codes = np.where(np.isnan(numbers), NO_CODE, numbers)
    levels = stored.levels
    check_whole(
        codes, NO_CODE, MAX_LEVELS if levels is None else len(levels), f"codes of {quoted(name)}"
    )
    if levels is None:
        levels = letters_for(codes)
    return CategoryColumn(name, codes.astype(np.int8), levels, role=stored.role)


def letters_for(codes: Floats) -> tuple[str, ...]:
    """The levels of a category that names none."""
    return tuple(map(class_letter, range(max(int(codes.max(initial=0)) + 1, 2))))


def as_array(value: Any, dimensions: int, key: str) -> Floats:
    """`bulk_json` has made an array of any list of numbers."""
    if isinstance(value, np.ndarray) and (value.ndim == dimensions or value.shape == (0,)):
        return value
    raise BadInput(
        f"The data set's {key} must be {'rows' if dimensions > 1 else 'a list'} of numbers."
    )


def check_whole(numbers: Floats, low: int, stop: int, noun: str) -> None:
    if not np.all((numbers >= low) & (numbers < stop) & (numbers == np.floor(numbers))):
        raise BadInput(f"The data set's {noun} must be whole numbers from {low} to {stop - 1:,}.")
