"""Checks that a table's columns can be used, and notes on how they were read."""

from collections.abc import Sequence

from playground.core.limits import MAX_CLASSES
from playground.core.words import counted
from playground.files.names import quoted, quoted_list
from playground.files.tables.classes import Classes
from playground.files.tables.name_rules import label_rank
from playground.files.tables.parsed_column import ParsedColumn
from playground.files.tables.table import Choices, NoTable, TableError


def check_shape(columns: Sequence[ParsedColumn]) -> None:
    if len(columns) < 2:
        raise NoTable("The table has only one column, and needs a feature and a label.")
    if not any(column.cells.units or column.kind == "number" for column in columns):
        raise NoTable("The table has no column of numbers.")


def check_label(columns: Sequence[ParsedColumn], label: int | None, was_chosen: bool) -> Classes:
    if label is None:
        raise TableError(
            f"No column looks like a label, with 2 to {MAX_CLASSES} classes that recur: "
            "choose the label column.",
            "label",
        )
    column = columns[label]
    classes, name = column.classes, quoted(column.name)
    if classes is None or len(classes.names) > MAX_CLASSES:
        count = f"{len(classes.names):,}" if classes else "too many"
        message = f"The label column {name} has {count} classes: the limit is {MAX_CLASSES}."
        raise TableError(message, "label")
    if not classes.names:
        raise TableError(f"The label column {name} is empty.", "label")
    if classes.case is None:
        variants = " and ".join(map(quoted, classes.case_variants[:2]))
        raise TableError(
            f"The column {name} has {variants}, which differ only in case: "
            "choose whether to keep such classes apart or to merge them.",
            "case",
        )
    cells = column.cells
    found = cells.first_non_number
    is_rare = cells.non_numbers <= max(1, cells.units[""] // 20) and cells.units[""] >= 5
    if found and is_rare and len(classes.names) > 2 and not was_chosen:
        raise TableError(
            f"In row {found.row:,}, the column {name} has {quoted(found.text)} among numbers: "
            "correct it, or choose this column as the label to make it a class.",
            "label",
        )
    return classes


def check_features(columns: Sequence[ParsedColumn], features: Sequence[int], label: int) -> None:
    if not features:
        name = quoted(columns[label].name)
        causes = (
            f": in row {found.row:,}, the column {quoted(column.name)} has {quoted(found.text)}, "
            "which is not a number"
            for j, column in enumerate(columns)
            if j != label and column.cells.units and (found := column.cells.first_non_number)
        )
        raise TableError(
            f"There is no feature beside the label {name}{next(causes, '')}.", "features"
        )
    if len(set(features)) < len(features):
        raise TableError("A feature was chosen twice.", "features")
    for j in features:
        column, name = columns[j], quoted(columns[j].name)
        if j == label:
            raise TableError(f"The column {name} is the label, so it cannot be a feature.", "label")
        if column.error:
            raise TableError(str(column.error), column.error.choice or "features")
        if column.values is None:
            found = column.cells.first_non_number
            cause = f"row {found.row:,} has {quoted(found.text)}" if found else "it is empty"
            raise TableError(f"The column {name} is not numeric: {cause}.", "features")


def notes_on(
    columns: Sequence[ParsedColumn],
    label: int,
    kept: Sequence[int],
    choices: Choices,
    declared: bool,
) -> tuple[str, ...]:
    notes = []
    column = columns[label]
    if choices.label is None and not declared and label_rank(column.written) < 2:
        notes.append(f"The label is {quoted(column.name)}.")
    if (classes := columns[label].classes) and classes.merged:
        notes.append(
            f"Spellings such as {' and '.join(map(quoted, classes.merged))} are one class."
        )
    if classes and classes.case_variants and classes.case == "keep":
        notes.append(f"Case tells classes apart, as in {quoted_list(classes.case_variants)}.")
    notes += _on_gaps(column, [columns[j] for j in kept])
    if classes and sum(classes.counts) >= 4 * len(classes.counts):
        lone = [name for name, n in zip(classes.names, classes.counts, strict=True) if n == 1]
        notes += [f"Only one row has the class {quoted_list(lone)}."] if lone else []
    notes += [note for j in kept if (note := columns[j].note)][:3]
    if with_units := [columns[j].name for j in kept if columns[j].cells.unit]:
        notes.append(
            f"Numbers are read as written, without their unit, in {quoted_list(with_units)}."
        )
    left = [column for j, column in enumerate(columns) if j != label and j not in kept]
    for kind, reason in (("id", "row ids"), ("text", "text"), ("empty", "empty")):
        if names := [f.name for f in left if f.kind == kind and (f.written or kind != "empty")]:
            notes.append(f"Left out as {reason}: {quoted_list(names)}.")
    for column in left:
        found = column.cells.first_non_number
        if (
            column.kind == "text"
            and found
            and 2 * column.cells.units.total() >= column.cells.non_numbers
        ):
            where = f"{quoted(found.text)} in row {found.row:,}"
            notes.append(f"The column {quoted(column.name)} mixes numbers with text, as {where}.")
    return tuple(notes)


def _on_gaps(label: ParsedColumn, features: Sequence[ParsedColumn]) -> list[str]:
    notes = []
    if label.classes and (gaps := label.classes.gaps):
        rows = counted(gaps.total(), "row")
        notes.append(f"Took {quoted_list(list(gaps))} as a missing label, in {rows}.")
    if incomplete := [column for column in features if column.cells.gaps]:
        spellings = list(dict.fromkeys(text for column in incomplete for text in column.cells.gaps))
        names = [column.name for column in incomplete]
        notes.append(f"Took {quoted_list(spellings)} as a missing value, in {quoted_list(names)}.")
    return notes
