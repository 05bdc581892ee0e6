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
from playground.files.tables.classes import classes_of, renamed
from playground.files.tables.column import Cells
from playground.files.tables.field import Field
from playground.files.tables.grid import Grid
from playground.files.tables.naming import TEXT_MARK, label_rank
from playground.files.tables.remarks import check_features, check_label, check_shape, notes_on
from playground.files.tables.table import Choices, Table, Trouble


def understand(title: str, grid: Grid, body: Body, choices: Choices) -> Task[Table]:
    layout = grid.layout
    fields = []
    for j, (written, cells) in enumerate(zip(layout.names, body.columns, strict=True)):
        declared = layout.declared.get(j, ())
        fields.append(Field(written, cells, classes_of(cells, declared, choices.case)))
        yield 1.0
    while len(fields) > 1 and not fields[-1].written and _is_blank(fields[-1], body.rows):
        fields.pop()
    _name(fields)
    guess = layout.label
    if guess is None or guess >= len(fields):
        guess = _guess_label(fields, choices.features or ())
    style = decimals.file_style(body.columns, choices.decimal, grid.separator)
    for field in fields:
        _read_numbers(field, style, body.rows)
        yield 1.0
    yield from _mark_ids(fields, guess, layout.has_header)

    table = Table(
        columns=tuple(field.column(body.rows) for field in fields),
        preview=tuple(tuple(map(str, row[: len(fields)])) for row in body.preview),
        preview_numbers=tuple(body.preview_numbers),
        rows=body.rows,
        notes=(*layout.notes, *body.notes),
        used=Choices(decimal=style.mark, header=layout.has_header),
    )
    try:
        check_shape(fields)
        label = guess if choices.label is None else _find(choices.label, fields, "label")
        usual = [
            j
            for j, field in enumerate(fields)
            if field.kind == "number" and j != label and j not in layout.ignored
        ]
        used = _with_spellings(table.used, fields, label)
        table = replace(table, label=label, features=tuple(usual), used=used)
        if choices.features is not None:
            chosen = tuple(_find(wanted, fields, "features") for wanted in choices.features)
            table = replace(table, features=chosen)
        classes = check_label(fields, label, was_chosen=choices.label is not None)
        assert label is not None
        check_features(fields, table.features, label)
        spare = [j for j in usual if choices.keep_unchosen and not fields[j].trouble]
        kept = sorted({*table.features, *spare})
        check_size(body.rows, len(kept))
    except BadInput as error:
        # A new error has no traceback, which would keep every column in memory.
        kind, choice = (
            (type(error), error.choice) if isinstance(error, Trouble) else (Trouble, None)
        )
        return replace(table, trouble=kind(str(error), choice))

    dataset = yield from assemble(
        title,
        [fields[j].name for j in kept],
        renamed(classes.names, layout.class_names if label == layout.label else ()),
        [values for j in kept if (values := fields[j].values) is not None],
        classes.labels(fields[label].cells),
    )
    trained = tuple(kept.index(j) for j in table.features)
    notes = notes_on(fields, label, kept, choices, layout.label is not None)
    return replace(table, dataset=dataset, trained=trained, notes=table.notes + notes)


def _with_spellings(used: Choices, fields: Sequence[Field], label: int | None) -> Choices:
    """Adds what was taken as missing, and what was done about case."""
    classes = None if label is None else fields[label].classes
    numeric = [f for j, f in enumerate(fields) if f.kind != "text" and j != label]
    gaps = [*(classes.gaps if classes else ()), *(text for f in numeric for text in f.cells.gaps)]
    case = classes.case if classes and classes.twins else None
    return replace(used, missing=tuple(dict.fromkeys(gaps)), case=case)


def _is_blank(field: Field, rows: int) -> bool:
    no_classes = field.classes is not None and not field.classes.names
    return no_classes and field.cells.counts[Spelling.MISSING] == rows


def _guess_label(fields: Sequence[Field], features: Sequence[int | str]) -> int | None:
    names, classes = [f.written for f in fields], [f.classes for f in fields]
    for wanted in features:
        with suppress(BadInput):  # An unknown feature is reported along with the columns.
            j = find_column(wanted, [field.name for field in fields])
            classes[j] = classes[j] if label_rank(names[j]) else None
    return roles.find_label(names, classes)


def _name(fields: Sequence[Field]) -> None:
    taken: set[str] = set()
    for j, field in enumerate(fields):
        field.name = field.written.removeprefix(TEXT_MARK) or f"column {j + 1}"
        while field.name in taken:
            field.name += f" ({j + 1})"
        taken.add(field.name)


def _read_numbers(field: Field, style: decimals.Style, rows: int) -> None:
    if _is_blank(field, rows) and not field.written.startswith(TEXT_MARK):
        field.kind = "empty"
    elif field.cells.is_numeric or _is_blank(field, rows):
        field.kind = "number"
        try:
            field.values, field.note = decimals.settle(field.cells, field.name, style)
        except Trouble as trouble:
            field.trouble = trouble.with_traceback(None)
        else:
            field.values = _without_codes(field.values, field.cells)


def _without_codes(values: Floats, cells: Cells) -> Floats:
    """A number that is declared missing, such as -999, is so in every spelling."""
    for text in filter(is_bare_number, cells.missing or ()):
        code = read_cell(text)
        if code.spelling <= Spelling.COMMA and (found := values == code.value).any():
            values, cells.gaps[text] = np.where(found, np.nan, values), None
    return values


def _mark_ids(fields: Sequence[Field], label: int | None, has_header: bool) -> Task[None]:
    first = next((j for j, field in enumerate(fields) if field.kind != "empty"), None)
    numeric = [j for j, field in enumerate(fields) if field.kind == "number" and j != label]
    for j in numeric:
        field, numbers = fields[j], fields[j].cells.numbers
        others = [fields[k].cells.numbers for k in numeric[:20] if k != j]
        is_index = has_header and j == first and not field.written and others
        if (is_index and roles.is_unnamed_index(numbers)) or (
            (field.written or j == first)
            and roles.is_row_id(field.written, numbers, j == first, others)
        ):
            field.kind = "id"
        yield 1.0


def _find(wanted: int | str, fields: Sequence[Field], choice: str) -> int:
    try:
        return find_column(wanted, [field.name for field in fields])
    except BadInput as error:
        raise Trouble(str(error), choice) from None
