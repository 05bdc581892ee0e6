"""From collected columns and the user's choices to a Table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from playground.core.arrays import Floats
from playground.core.limits import MAX_CLASSES, BadInput, check_size
from playground.core.task import Task
from playground.files.names import find_column, quoted, quoted_list
from playground.files.tables import decimals, roles
from playground.files.tables.assembly import assemble
from playground.files.tables.body import Body
from playground.files.tables.cells import Spelling
from playground.files.tables.classes import Classes, classes_of, renamed
from playground.files.tables.column import Cells
from playground.files.tables.grid import Grid
from playground.files.tables.naming import TEXT_MARK, label_rank
from playground.files.tables.table import Choices, Column, NoTable, Table, Trouble


@dataclass
class _Field:
    written: str  # The name as the file has it.
    cells: Cells
    classes: Classes | None
    name: str = ""
    kind: str = "text"
    values: Floats | None = None
    trouble: Trouble | None = None
    note: str | None = None

    @property
    def can_label(self) -> bool:
        return self.classes is not None and 1 <= len(self.classes.names) <= MAX_CLASSES

    def column(self, rows: int) -> Column:
        missing = self.cells.counts[Spelling.MISSING]
        if self.kind == "text" and self.classes:
            missing = rows - sum(self.classes.counts)
        trouble = str(self.trouble) if self.trouble else None
        return Column(self.name, self.kind, missing, trouble, self.can_label)


def understand(title: str, grid: Grid, body: Body, choices: Choices) -> Task[Table]:
    layout = grid.layout
    fields = []
    for written, cells in zip(layout.names, body.columns, strict=True):
        fields.append(_Field(written, cells, classes_of(cells)))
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
        _check_shape(fields)
        label = guess if choices.label is None else _find(choices.label, fields, "label")
        usual = [
            j
            for j, field in enumerate(fields)
            if field.kind == "number" and j != label and j not in layout.ignored
        ]
        table = replace(table, label=label, features=tuple(usual))
        if choices.features is not None:
            chosen = tuple(_find(wanted, fields, "features") for wanted in choices.features)
            table = replace(table, features=chosen)
        classes = _check_label(fields, label, was_chosen=choices.label is not None)
        assert label is not None
        _check_features(fields, table.features, label)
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
    notes = _notes(fields, label, kept, choices, layout.label is not None)
    return replace(table, dataset=dataset, trained=trained, notes=table.notes + notes)


def _is_blank(field: _Field, rows: int) -> bool:
    no_classes = field.classes is not None and not field.classes.names
    return no_classes and field.cells.counts[Spelling.MISSING] == rows


def _guess_label(fields: Sequence[_Field], features: Sequence[int | str]) -> int | None:
    names, classes = [f.written for f in fields], [f.classes for f in fields]
    for wanted in features:
        with suppress(BadInput):  # An unknown feature is reported along with the columns.
            j = find_column(wanted, [field.name for field in fields])
            classes[j] = classes[j] if label_rank(names[j]) else None
    return roles.find_label(names, classes)


def _name(fields: Sequence[_Field]) -> None:
    taken: set[str] = set()
    for j, field in enumerate(fields):
        field.name = field.written.removeprefix(TEXT_MARK) or f"column {j + 1}"
        while field.name in taken:
            field.name += f" ({j + 1})"
        taken.add(field.name)


def _read_numbers(field: _Field, style: decimals.Style, rows: int) -> None:
    if _is_blank(field, rows) and not field.written.startswith(TEXT_MARK):
        field.kind = "empty"
    elif field.cells.is_numeric or _is_blank(field, rows):
        field.kind = "number"
        try:
            field.values, field.note = decimals.settle(field.cells, field.name, style)
        except Trouble as trouble:
            field.trouble = trouble.with_traceback(None)


def _mark_ids(fields: Sequence[_Field], label: int | None, has_header: bool) -> Task[None]:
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


def _check_shape(fields: Sequence[_Field]) -> None:
    if len(fields) < 2:
        raise NoTable("The table has only one column, and needs a feature and a label.")
    if not any(field.cells.units or field.kind == "number" for field in fields):
        raise NoTable("The table has no column of numbers.")


def _find(wanted: int | str, fields: Sequence[_Field], choice: str) -> int:
    try:
        return find_column(wanted, [field.name for field in fields])
    except BadInput as error:
        raise Trouble(str(error), choice) from None


def _check_label(fields: Sequence[_Field], label: int | None, was_chosen: bool) -> Classes:
    if label is None:
        raise Trouble(
            f"No column looks like a label, with 2 to {MAX_CLASSES} classes that recur: "
            "choose the label column.",
            "label",
        )
    field = fields[label]
    classes, name = field.classes, quoted(field.name)
    if classes is None or len(classes.names) > MAX_CLASSES:
        count = f"{len(classes.names):,}" if classes else "too many"
        message = f"The label column {name} has {count} classes: the limit is {MAX_CLASSES}."
        raise Trouble(message, "label")
    if not classes.names:
        raise Trouble(f"The label column {name} is empty.", "label")
    cells = field.cells
    stray = cells.first_stray
    is_rare = cells.strays <= max(1, cells.units[""] // 20) and cells.units[""] >= 5
    if stray and is_rare and len(classes.names) > 2 and not was_chosen:
        raise Trouble(
            f"In row {stray.row:,}, the column {name} has {quoted(stray.text)} among numbers: "
            "correct it, or choose this column as the label to make it a class.",
            "label",
        )
    return classes


def _check_features(fields: Sequence[_Field], features: Sequence[int], label: int) -> None:
    if not features:
        name = quoted(fields[label].name)
        raise Trouble(f"There is no feature beside the label {name}.", "features")
    if len(set(features)) < len(features):
        raise Trouble("A feature was chosen twice.", "features")
    for j in features:
        field, name = fields[j], quoted(fields[j].name)
        if j == label:
            raise Trouble(f"The column {name} is the label, so it cannot be a feature.", "label")
        if field.trouble:
            raise Trouble(str(field.trouble), field.trouble.choice or "features")
        if field.values is None:
            stray = field.cells.first_stray
            cause = f"row {stray.row:,} has {quoted(stray.text)}" if stray else "it is empty"
            raise Trouble(f"The column {name} is not numeric: {cause}.", "features")


def _notes(
    fields: Sequence[_Field], label: int, kept: Sequence[int], choices: Choices, declared: bool
) -> tuple[str, ...]:
    notes = []
    field = fields[label]
    if choices.label is None and not declared and label_rank(field.written) < 2:
        notes.append(f"The label is {quoted(field.name)}.")
    if (classes := fields[label].classes) and classes.merged:
        notes.append(
            f"Spellings such as {' and '.join(map(quoted, classes.merged))} are one class."
        )
    if classes and sum(classes.counts) >= 4 * len(classes.counts):
        lone = [name for name, n in zip(classes.names, classes.counts, strict=True) if n == 1]
        notes += [f"Only one row has the class {quoted_list(lone)}."] if lone else []
    notes += [note for j in kept if (note := fields[j].note)][:3]
    if with_units := [fields[j].name for j in kept if fields[j].cells.unit]:
        notes.append(
            f"Numbers are read as written, without their unit, in {quoted_list(with_units)}."
        )
    left = [field for j, field in enumerate(fields) if j != label and j not in kept]
    for kind, reason in (("id", "row ids"), ("text", "text"), ("empty", "empty")):
        if names := [f.name for f in left if f.kind == kind and (f.written or kind != "empty")]:
            notes.append(f"Left out as {reason}: {quoted_list(names)}.")
    for field in left:
        stray = field.cells.first_stray
        if field.kind == "text" and stray and 2 * field.cells.units.total() >= field.cells.strays:
            where = f"{quoted(stray.text)} in row {stray.row:,}"
            notes.append(f"The column {quoted(field.name)} mixes numbers with text, as {where}.")
    return tuple(notes)
