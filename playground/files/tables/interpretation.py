"""From collected columns and the user's choices to a Table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import BadInput, check_size
from playground.core.task import Task
from playground.files.names import find_column
from playground.files.tables import decimals, roles
from playground.files.tables.assembly import assemble
from playground.files.tables.body import Body
from playground.files.tables.cells import Spelling, is_bare_number, read_cell
from playground.files.tables.checks_and_notes import (
    check_features,
    check_label,
    check_shape,
    notes_on,
)
from playground.files.tables.classes import classes_of, renamed
from playground.files.tables.column_cells import ColumnCells
from playground.files.tables.grid import Grid
from playground.files.tables.name_rules import TEXT_MARK, label_rank
from playground.files.tables.parsed_column import ParsedColumn
from playground.files.tables.table import Choices, Table, TableError


def interpret(title: str, grid: Grid, body: Body, choices: Choices) -> Task[Table]:
    layout = grid.layout
    columns = []
    for j, (written, cells) in enumerate(zip(layout.names, body.columns, strict=True)):
        declared = layout.declared.get(j, ())
        columns.append(ParsedColumn(written, cells, classes_of(cells, declared, choices.case)))
        yield 1.0
    while len(columns) > 1 and not columns[-1].written and _is_blank(columns[-1], body.rows):
        columns.pop()
    _name(columns)
    guess = layout.label
    if guess is None or guess >= len(columns):
        guess = _guess_label(columns, choices.features or ())
    style = decimals.file_style(body.columns, choices.decimal, grid.separator)
    for column in columns:
        _read_numbers(column, style, body.rows)
        yield 1.0
    yield from _mark_ids(columns, guess, layout.has_header)

    table = Table(
        columns=tuple(column.summary(body.rows) for column in columns),
        preview=tuple(tuple(map(str, row[: len(columns)])) for row in body.preview),
        preview_numbers=tuple(body.preview_numbers),
        rows=body.rows,
        notes=(*layout.notes, *body.notes),
        used=Choices(decimal=style.mark, header=layout.has_header),
    )
    try:
        check_shape(columns)
        label = guess if choices.label is None else _find(choices.label, columns, "label")
        usual = [
            j
            for j, column in enumerate(columns)
            if column.kind == "number" and j != label and j not in layout.ignored
        ]
        used = _with_spellings(table.used, columns, label)
        table = replace(table, label=label, features=tuple(usual), used=used)
        if choices.features is not None:
            chosen = tuple(_find(wanted, columns, "features") for wanted in choices.features)
            table = replace(table, features=chosen)
        classes = check_label(columns, label, was_chosen=choices.label is not None)
        assert label is not None
        check_features(columns, table.features, label)
        spare = [j for j in usual if choices.keep_unchosen and not columns[j].error]
        kept = sorted({*table.features, *spare})
        check_size(body.rows, len(kept))
    except BadInput as error:
        # A new error has no traceback, which would keep every column in memory.
        kind, choice = (
            (type(error), error.choice) if isinstance(error, TableError) else (TableError, None)
        )
        return replace(table, error=kind(str(error), choice))

    dataset = yield from assemble(
        title,
        [columns[j].name for j in kept],
        renamed(classes.names, layout.class_names if label == layout.label else ()),
        [values for j in kept if (values := columns[j].values) is not None],
        classes.labels(columns[label].cells),
    )
    trained = tuple(kept.index(j) for j in table.features)
    notes = notes_on(columns, label, kept, choices, layout.label is not None)
    return replace(table, dataset=dataset, trained=trained, notes=table.notes + notes)


def _with_spellings(used: Choices, columns: Sequence[ParsedColumn], label: int | None) -> Choices:
    """Adds what was taken as missing, and what was done about case."""
    classes = None if label is None else columns[label].classes
    numeric = [f for j, f in enumerate(columns) if f.kind != "text" and j != label]
    gaps = [*(classes.gaps if classes else ()), *(text for f in numeric for text in f.cells.gaps)]
    case = classes.case if classes and classes.case_variants else None
    return replace(used, missing=tuple(dict.fromkeys(gaps)), case=case)


def _is_blank(column: ParsedColumn, rows: int) -> bool:
    no_classes = column.classes is not None and not column.classes.names
    return no_classes and column.cells.counts[Spelling.MISSING] == rows


def _guess_label(columns: Sequence[ParsedColumn], features: Sequence[int | str]) -> int | None:
    names, classes = [f.written for f in columns], [f.classes for f in columns]
    for wanted in features:
        with suppress(BadInput):  # An unknown feature is reported along with the columns.
            j = find_column(wanted, [column.name for column in columns])
            classes[j] = classes[j] if label_rank(names[j]) else None
    return roles.find_label(names, classes)


def _name(columns: Sequence[ParsedColumn]) -> None:
    taken: set[str] = set()
    for j, column in enumerate(columns):
        column.name = column.written.removeprefix(TEXT_MARK) or f"column {j + 1}"
        while column.name in taken:
            column.name += f" ({j + 1})"
        taken.add(column.name)


def _read_numbers(column: ParsedColumn, style: decimals.Style, rows: int) -> None:
    if _is_blank(column, rows) and not column.written.startswith(TEXT_MARK):
        column.kind = "empty"
    elif column.cells.is_numeric or _is_blank(column, rows):
        column.kind = "number"
        try:
            column.values, column.note = decimals.column_values(column.cells, column.name, style)
        except TableError as error:
            column.error = error.with_traceback(None)
        else:
            column.values = _without_codes(column.values, column.cells)


def _without_codes(values: Floats, cells: ColumnCells) -> Floats:
    """A number that is declared missing, such as -999, is so in every spelling."""
    for text in filter(is_bare_number, cells.missing or ()):
        code = read_cell(text)
        if code.spelling <= Spelling.COMMA and (found := values == code.value).any():
            values, cells.gaps[text] = np.where(found, np.nan, values), None
    return values


def _mark_ids(columns: Sequence[ParsedColumn], label: int | None, has_header: bool) -> Task[None]:
    first = next((j for j, column in enumerate(columns) if column.kind != "empty"), None)
    numeric = [j for j, column in enumerate(columns) if column.kind == "number" and j != label]
    for j in numeric:
        column, numbers = columns[j], columns[j].cells.numbers
        others = [columns[k].cells.numbers for k in numeric[:20] if k != j]
        is_index = has_header and j == first and not column.written and others
        if (is_index and roles.is_unnamed_index(numbers)) or (
            (column.written or j == first)
            and roles.is_row_id(column.written, numbers, j == first, others)
        ):
            column.kind = "id"
        yield 1.0


def _find(wanted: int | str, columns: Sequence[ParsedColumn], choice: str) -> int:
    try:
        return find_column(wanted, [column.name for column in columns])
    except BadInput as error:
        raise TableError(str(error), choice) from None
