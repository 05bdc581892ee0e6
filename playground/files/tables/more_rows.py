"""Reading another table as more rows of a data set: to test on, or to predict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np

from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    Role,
    SparseColumn,
    TextColumn,
)
from playground.core.data.dataset import Dataset
from playground.core.data.held_out import HeldOutWhere
from playground.core.task import Task
from playground.core.words import counted
from playground.files.names import quoted, quoted_list, squeezed
from playground.files.tables import decimals
from playground.files.tables.body import read_body
from playground.files.tables.checks_and_notes import on_gaps, on_numbers
from playground.files.tables.classes import classes_of, find_level, renamed
from playground.files.tables.first_table import FirstTable
from playground.files.tables.grid import Grid, Layout, Row
from playground.files.tables.letter_case import case_variants
from playground.files.tables.missing import is_missing_number
from playground.files.tables.parsed_column import ParsedColumn, parse_columns
from playground.files.tables.reader import read_with
from playground.files.tables.reading import NO_CHOICES, Choices, Kind, Reading, TableError

SPLIT_NAME = "split by file"
_TRAIN, _TEST = "train", "test"
_NEEDS_PAIRS = "The rows must be sparse, in the format of the first table."


@dataclass(frozen=True)
class MoreRows:
    dataset: Dataset
    rows: range  # The new ones, which are its last.
    held_out: HeldOutWhere | None  # For test rows.
    notes: tuple[str, ...]


def read_more_rows(
    source: Path | str,
    dataset: Dataset,
    features: Sequence[int],
    use: Literal["test", "predict"],
    choices: Choices = NO_CHOICES,
) -> Task[MoreRows]:
    """Test rows take the place of an earlier file's. Rows to predict get no label.

    The source must have the `features`, and to test on, the label too; or it raises BadInput.
    `choices` are the first table's, of which `missing`, `decimal`, `case` and `first_index` count.
    """
    dataset = without_test_file(dataset) if use == "test" else dataset
    needed = (*features, dataset.label) if use == "test" else tuple(features)
    interpreter = partial(_interpret, dataset, needed, choices)
    first = FirstTable.of(dataset, needed, choices.first_index)
    reading = yield from read_with(interpreter, source, Choices(missing=choices.missing), first)
    grown, held_out = reading.require(), None
    if use == "test":
        is_new = np.arange(len(grown)) >= len(dataset)
        split = CategoryColumn(SPLIT_NAME, is_new.view(np.int8), (_TRAIN, _TEST), role=Role.SPLIT)
        held_out = HeldOutWhere(len(grown.table.columns), _TEST)
        grown = replace(grown, table=grown.table.with_column(held_out.column, split))
    return MoreRows(grown, range(len(dataset), len(grown)), held_out, reading.notes)


def split_by_file(dataset: Dataset) -> HeldOutWhere | None:
    """The rows that came from a test file, if any did."""
    last = len(dataset.table.columns) - 1
    is_split = dataset.table.names[last] == SPLIT_NAME and last != dataset.label
    return HeldOutWhere(last, _TEST) if is_split else None


def without_test_file(dataset: Dataset) -> Dataset:
    """Without its rows, its column (the last), and the levels and classes that only it had."""
    if not (split := split_by_file(dataset)):
        return dataset
    tested = dataset.table[split.column].rows_with(split.value)
    rest = replace(dataset, table=dataset.table.only(range(split.column)))
    rest = rest.remove(np.flatnonzero(tested))
    for j, column in enumerate(rest.table.columns):
        if isinstance(column, CategoryColumn):
            gone = np.setdiff1d(dataset.table[j].cells[tested], column.cells)
            kept = [k for k in range(len(column.levels)) if k not in gone]
            if j == rest.label:
                rest = rest.with_classes(rest.class_target.with_only(kept))
            elif kept == list(range(len(kept))):
                fewer = replace(column, levels=column.levels[: len(kept)])
                rest = replace(rest, table=rest.table.with_column(j, fewer))
    return rest


def _interpret(
    dataset: Dataset, needed: Sequence[int], choices: Choices, grid: Grid
) -> Task[Reading]:
    if _has_levels_for_names(grid.layout, dataset):
        rows = chain([Row(1, grid.layout.names)], grid.rows)
        layout = Layout([""] * len(grid.layout.names), False, sentences=grid.layout.sentences)
        grid = replace(grid, rows=rows, layout=layout)
    body = yield from read_body(grid, choices.missing)
    columns = yield from parse_columns(grid.layout, body.columns)
    found, notes = _match(columns, grid.layout, dataset, needed)
    style = decimals.file_style(body.columns, None, grid.separator)
    style = style if style.mark else decimals.Style(choices.decimal, False, grid.separator)
    more: dict[int, Column] = {}
    for j, column in found.items():
        given = grid.layout.class_names if j == dataset.label else ()
        try:
            more[j] = yield from _like(dataset.table[j], column, style, choices.case, given)
        except TableError as error:
            if j in needed:
                raise
            notes.append(f"{error} That column stays empty in the new rows.")
    used = [found[j] for j in needed]
    notes += [*body.notes, *on_gaps(used), *on_numbers([c for c in used if c.values is not None])]
    return Reading(
        dataset.grown_to(dataset.table.extended(more)),
        columns=tuple(column.summary() for column in columns),
        rows=body.rows,
        features=tuple(needed),
        notes=(*grid.layout.notes, *notes),
    )


def _has_levels_for_names(layout: Layout, dataset: Dataset) -> bool:
    """A few rows of words do not show that the first is data, but the first table does."""
    levels = [c.levels for c in dataset.table.columns if isinstance(c, CategoryColumn)]
    known = [name for name in layout.names if any(find_level(name, x) is not None for x in levels)]
    texts = sum(isinstance(column, TextColumn) for column in dataset.table.columns)
    are_most = 2 * len(known) > max(len(layout.names) - texts, 0)
    named = layout.names if texts else known
    return are_most and set(named).isdisjoint(dataset.table.names)


def _match(
    columns: Sequence[ParsedColumn], layout: Layout, dataset: Dataset, needed: Sequence[int]
) -> tuple[dict[int, ParsedColumn], list[str]]:
    """The source's column for each of the data set's that it has."""
    names, split = dataset.table.names, split_by_file(dataset)
    every = list(range(split.column if split else len(names)))
    wanted = [j for j in every if j != dataset.label or j in needed]
    by_name = {squeezed(c.name): c for c in columns} | {f"={c.name}": c for c in columns}
    taken = {column.name for column in columns} & set(names)
    found = {}
    for j in wanted if layout.has_header else ():
        column = by_name.get(f"={names[j]}") or by_name.get(squeezed(names[j]))
        if column and (column.name == names[j] or column.name not in taken):
            found[j] = column
    if not (lacking := [names[j] for j in needed if j not in found]):
        return found, []
    if any(isinstance(dataset.table[j], SparseColumn) and j not in found for j in needed):
        raise TableError(_NEEDS_PAIRS)
    if layout.has_header and not all(name.startswith("column ") for name in lacking):
        raise TableError(f"The table has no column {quoted_list(lacking)}.")
    orders = [every] if dataset.label in needed else [every, wanted, list(needed)]
    for present in (columns, [c for c in columns if c.written or c.kind is not Kind.EMPTY]):
        if order := next((order for order in orders if len(order) == len(present)), None):
            note = f"The columns are taken in the order {quoted_list([names[j] for j in order])}."
            return {j: c for j, c in zip(order, present, strict=True) if j in wanted}, [note]
    raise TableError(
        f"The table has {counted(len(columns), 'column')} and no names to match them by: "
        f"name them, or give the {len(every)} columns {quoted_list(names[: len(every)])}."
    )


def _like(
    first: Column,
    column: ParsedColumn,
    style: decimals.Style,
    case: str | None,
    class_names: Sequence[str],
) -> Task[Column]:
    """`column` as the kind that `first` is."""
    yield 1.0
    if isinstance(first, SparseColumn):
        if not column.vectors or column.vectors.vectors.shape[1] != first.vectors.shape[1]:
            raise TableError(_NEEDS_PAIRS)
        return column.vectors
    if isinstance(first, NumberColumn):
        column.kind = Kind.NUMBER
        column.read_numbers(style)
        if column.values is None:
            raise TableError(str(column.error))
        return NumberColumn(first.name, column.values)
    if not isinstance(first, CategoryColumn):
        column.kind = Kind.TEXT
        return (yield from column.as_text())
    literal = [*(column.declared or ()), *filter(is_missing_number, first.levels)]
    case = "keep" if case_variants(first.levels) else case
    column.kind, column.classes = Kind.CATEGORY, classes_of(column.cells, literal, case)
    if not (classes := column.classes) or (classes.names and not column.class_count):
        raise TableError(f"The column {quoted(column.name)} has too many values for a category.")
    case_counts = case == "keep" or bool(classes.case_variants and classes.case == "keep")
    names = renamed(classes.names, class_names)
    places = [find_level(name, first.levels, case_counts) for name in names]
    known = (*first.levels, *(n for n, k in zip(names, places, strict=True) if k is None))
    codes = [known.index(n) if k is None else k for n, k in zip(names, places, strict=True)]
    cells = np.array([*codes, NO_CODE])[classes.labels(column.cells)]
    return CategoryColumn(first.name, cells, known)
