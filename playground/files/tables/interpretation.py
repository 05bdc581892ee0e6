"""From collected columns and the user's choices to a data set."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from playground.core.data.columns import Column, NumberColumn
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table
from playground.core.data.target import TargetKind
from playground.core.limits import BadInput, check_size
from playground.core.task import Task
from playground.files.names import find_column, quoted, squeezed
from playground.files.tables import decimals
from playground.files.tables.body import read_body
from playground.files.tables.checks_and_notes import check_features, check_label, notes_on
from playground.files.tables.classes import classes_of, renamed
from playground.files.tables.grid import Grid, Layout
from playground.files.tables.label import find_label
from playground.files.tables.name_rules import label_rank
from playground.files.tables.parsed_column import ParsedColumn, parse_columns
from playground.files.tables.reading import Choices, Kind, NoTable, Reading, TableError
from playground.files.tables.roles import mark_left_out, usual_features

_TYPED_ROWS = 5  # In so few, the classes at the end need not recur.


def interpret(title: str, choices: Choices, grid: Grid) -> Task[Reading]:
    layout, body = grid.layout, (yield from read_body(grid, choices.missing))
    columns = yield from parse_columns(layout, body.columns)
    while len(columns) > 1 and _is_nothing(columns[-1]):
        columns.pop()
    if body.rows <= _TYPED_ROWS:
        last = columns[0 if columns[-1].holds_sentences else -1]
        if last.kind is Kind.TEXT and not last.holds_sentences:
            last.kind = Kind.CATEGORY
    style = decimals.file_style(body.columns, choices.decimal, grid.separator)
    for column in columns:
        if column.kind is Kind.NUMBER or (column.kind is Kind.TEXT and column.cells.is_mixed):
            column.read_numbers(style)
        yield 1.0
    yield from mark_left_out(columns, layout)

    reading = Reading(
        columns=tuple(column.summary() for column in columns),
        preview=tuple(tuple(map(str, row[: len(columns)])) for row in body.preview),
        preview_numbers=tuple(body.preview_numbers),
        rows=body.rows,
        notes=(*layout.notes, *body.notes),
        used=Choices(decimal=style.mark, header=layout.has_header, first_index=layout.first_index),
    )
    try:
        if len(columns) < 2:
            raise NoTable("The table has only one column, and needs a feature and a label.")
        label = _label(columns, layout, choices)
        task = _task(columns[label], choices.task, layout.label_is_number and label == layout.label)
        features = usual_features(columns, label)
        summaries = zip(reading.columns, columns, strict=True)
        shown = tuple(replace(each, left_out_as=c.left_out_as) for each, c in summaries)
        reading = replace(reading, columns=shown, label=label, features=features)
        if choices.features is not None:
            features = tuple(_find(wanted, columns, "features") for wanted in choices.features)
        used = _settle(columns, label, task, features, choices.case, reading.used)
        reading = replace(reading, features=features, used=used)
        check_label(columns[label], task, was_chosen=choices.label is not None)
        check_features(columns, features, label)
        check_size(body.rows, len(features))
        is_guess = choices.label is None and layout.label is None
        notes = notes_on(columns, label, features, is_guess and not _is_sure(columns[label]))
        kept = [j for j, column in enumerate(columns) if not _is_nothing(column)]
        table = yield from _table(columns, kept, features, layout)
        dataset = Dataset.labeled(title, table, kept.index(label), task)
    except BadInput as error:
        # A new error has no traceback, which would keep every column in memory.
        kind = type(error) if isinstance(error, TableError) else TableError
        return replace(reading, error=kind(str(error), getattr(error, "choice", None)))
    trained = tuple(map(kept.index, features))
    return replace(reading, dataset=dataset, trained=trained, notes=reading.notes + notes)


def _is_nothing(column: ParsedColumn) -> bool:
    return column.kind is Kind.EMPTY and not column.written


def _is_sure(column: ParsedColumn) -> bool:
    return label_rank(column.written) == 2 and column.kind is Kind.CATEGORY


def _label(columns: Sequence[ParsedColumn], layout: Layout, choices: Choices) -> int:
    if choices.label is not None:
        return _find(choices.label, columns, "label")
    if layout.label is not None and layout.label < len(columns):
        return layout.label
    features = []
    for wanted in choices.features or ():
        with suppress(BadInput):  # An unknown feature is reported along with the label.
            features.append(_find(wanted, columns, "features"))
    return find_label(columns, features, choices.task)


def _task(label: ParsedColumn, chosen: str | None, declared_number: bool) -> TargetKind:
    if chosen is not None:
        return TargetKind(chosen)
    if declared_number and label.kind is Kind.NUMBER:
        return TargetKind.NUMBER
    says_classes = squeezed(label.written).startswith(("class", "label"))
    named = says_classes and 0 < label.class_count < len(label.cells)
    is_number = label.kind is Kind.NUMBER and not (label.holds_classes or named)
    return TargetKind.NUMBER if is_number else TargetKind.CLASSES


def _settle(
    columns: Sequence[ParsedColumn],
    label: int,
    task: TargetKind,
    features: Sequence[int],
    case: str | None,
    used: Choices,
) -> Choices:
    """Make the columns in use what their use needs, and say what was done about their spellings."""
    in_use = [columns[j] for j in (label, *features)]
    if columns[label].vectors:
        name = quoted(columns[label].name)
        raise TableError(
            f"The column {name} has many numbers in each row, and is no label.", "label"
        )
    for column in in_use:
        has_words = column is not columns[label] and column.holds_sentences
        if column.kind is Kind.TEXT and column.class_count and not (column.error or has_words):
            column.kind = Kind.CATEGORY
    if task is TargetKind.CLASSES:
        columns[label].kind = Kind.CATEGORY
    elif columns[label].kind is Kind.CATEGORY and columns[label].cells.is_numeric:
        columns[label].kind = Kind.NUMBER
        columns[label].read_numbers(decimals.Style(used.decimal, False, None))
    # An answer about one column must not overrule what is evident in another.
    concerned = [column for column in in_use if column.asks_about_case] or in_use
    concerned = [c for c in concerned if c.classes and c.classes.case_variants]
    for column in concerned if case else ():
        column.classes = classes_of(column.cells, column.declared or (), case)
    gaps = (gap for column in columns if column.kind is not Kind.TEXT for gap in column.gaps)
    case = next((column.classes.case for column in concerned if column.classes), None)
    return replace(used, missing=tuple(dict.fromkeys(gaps)), case=case, task=task.value)


def _table(
    columns: Sequence[ParsedColumn], kept: Sequence[int], features: Sequence[int], layout: Layout
) -> Task[Table]:
    """The numbers go into one array, features first, so that training needs no copy of them."""
    numbers = [
        j
        for j in dict.fromkeys((*features, *kept))
        if columns[j].kind in (Kind.NUMBER, Kind.EMPTY) and not columns[j].error
    ]
    block = np.empty((len(columns[0].cells), len(numbers)), order="F")
    places = dict(zip(numbers, block.T, strict=True))
    made: dict[int, Column] = {}
    for j in sorted(kept, key=places.__contains__):  # The others make room for the numbers.
        column = columns[j]
        if j in places:
            places[j][:] = np.nan if column.values is None else column.values
            made[j] = NumberColumn(column.name, places[j], role=column.role)
        elif column.vectors:
            made[j] = column.vectors
        elif column.kind is Kind.CATEGORY and column.classes and column.class_count:
            given = layout.class_names if j == layout.label else ()
            made[j] = column.as_category(renamed(column.classes.names, given))
        else:
            made[j] = yield from column.as_text()
        column.values = None
        column.cells.release()
        yield 1.0
    return Table(tuple(made[j] for j in kept))


def _find(wanted: int | str, columns: Sequence[ParsedColumn], choice: str) -> int:
    try:
        return find_column(wanted, [column.name for column in columns])
    except BadInput as error:
        raise TableError(str(error), choice) from None
