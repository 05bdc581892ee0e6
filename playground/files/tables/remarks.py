"""What is said of a table's columns: why they cannot be used, or how they were read."""

from collections.abc import Sequence

from playground.core.limits import MAX_CLASSES
from playground.core.words import counted
from playground.files.names import quoted, quoted_list
from playground.files.tables.classes import Classes
from playground.files.tables.field import Field
from playground.files.tables.naming import label_rank
from playground.files.tables.table import Choices, NoTable, Trouble


def check_shape(fields: Sequence[Field]) -> None:
    if len(fields) < 2:
        raise NoTable("The table has only one column, and needs a feature and a label.")
    if not any(field.cells.units or field.kind == "number" for field in fields):
        raise NoTable("The table has no column of numbers.")


def check_label(fields: Sequence[Field], label: int | None, was_chosen: bool) -> Classes:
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
    if classes.case is None:
        raise Trouble(
            f"The column {name} has {' and '.join(map(quoted, classes.twins[:2]))}, which differ "
            "only in case: choose whether to keep such classes apart or to merge them.",
            "case",
        )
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


def check_features(fields: Sequence[Field], features: Sequence[int], label: int) -> None:
    if not features:
        name = quoted(fields[label].name)
        causes = (
            f": in row {stray.row:,}, the column {quoted(field.name)} has {quoted(stray.text)}, "
            "which is not a number"
            for j, field in enumerate(fields)
            if j != label and field.cells.units and (stray := field.cells.first_stray)
        )
        raise Trouble(f"There is no feature beside the label {name}{next(causes, '')}.", "features")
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


def notes_on(
    fields: Sequence[Field], label: int, kept: Sequence[int], choices: Choices, declared: bool
) -> tuple[str, ...]:
    notes = []
    field = fields[label]
    if choices.label is None and not declared and label_rank(field.written) < 2:
        notes.append(f"The label is {quoted(field.name)}.")
    if (classes := fields[label].classes) and classes.merged:
        notes.append(
            f"Spellings such as {' and '.join(map(quoted, classes.merged))} are one class."
        )
    if classes and classes.twins and classes.case == "keep":
        notes.append(f"Case tells classes apart, as in {quoted_list(classes.twins)}.")
    notes += _on_gaps(field, [fields[j] for j in kept])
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


def _on_gaps(label: Field, features: Sequence[Field]) -> list[str]:
    notes = []
    if label.classes and (gaps := label.classes.gaps):
        rows = counted(gaps.total(), "row")
        notes.append(f"Took {quoted_list(list(gaps))} as a missing label, in {rows}.")
    if gappy := [field for field in features if field.cells.gaps]:
        spellings = list(dict.fromkeys(text for field in gappy for text in field.cells.gaps))
        names = [field.name for field in gappy]
        notes.append(f"Took {quoted_list(spellings)} as a missing value, in {quoted_list(names)}.")
    return notes
