"""Checks that a table's columns can be used, and notes on how they were read."""

from collections.abc import Sequence

from playground.core.data.target import TargetKind
from playground.core.limits import MAX_CLASSES
from playground.core.words import counted
from playground.files.names import quoted, quoted_list
from playground.files.tables.parsed_column import ParsedColumn
from playground.files.tables.reading import Kind, LeftOutAs, TableError

_MOST_OF_A_KIND = 3


def check_label(column: ParsedColumn, task: TargetKind, was_chosen: bool) -> None:
    classes, cells, name = column.classes, column.cells, quoted(column.name)
    if classes and not classes.names:
        raise TableError(f"The label column {name} is empty.", "label")
    if task is TargetKind.NUMBER:
        if column.error:
            raise TableError(str(column.error), column.error.choice)
        if column.values is None:
            raise TableError(f"The label column {name} has text, which is no number.", "label")
        return
    if not column.class_count:
        count = f"{len(classes.names):,}" if classes else "too many"
        message = f"The label column {name} has {count} classes: the limit is {MAX_CLASSES}."
        raise TableError(message, "task" if cells.is_numeric else "label")
    _check_case(column)
    found = cells.first_non_number
    is_rare = cells.non_numbers <= max(1, cells.units[""] // 20) and cells.units[""] >= 5
    if found and is_rare and column.class_count > 2 and column.error and not was_chosen:
        raise TableError(
            f"In row {found.row:,}, the column {name} has {quoted(found.text)} among numbers: "
            "correct it, or choose this column as the label to make it a class.",
            "label",
        )


def check_features(columns: Sequence[ParsedColumn], features: Sequence[int], label: int) -> None:
    others = [column for j, column in enumerate(columns) if j != label]
    # Where nothing else could be a feature, no choice helps.
    has_any = any(c.kind in (Kind.NUMBER, Kind.CATEGORY) and not c.error for c in others)
    has_any |= any(c.holds_sentences for c in others)
    choice = "features" if has_any else None
    if not features:
        cause = next((f" {_why_no_feature(c)}" for c in others if c.kind is Kind.TEXT), "")
        message = f"There is no feature beside the label {quoted(columns[label].name)}.{cause}"
        raise TableError(message, choice)
    if len(set(features)) < len(features):
        raise TableError("A feature was chosen twice.", "features")
    for j in features:
        column, name = columns[j], quoted(columns[j].name)
        if j == label:
            raise TableError(f"The column {name} is the label, so it cannot be a feature.", "label")
        if column.error:
            raise TableError(str(column.error), column.error.choice or choice)
        is_category = column.kind is Kind.CATEGORY and column.class_count
        if column.values is None and not (is_category or column.vectors or _has_words(column)):
            raise TableError(_why_no_feature(column), choice)
        _check_case(column)


def _has_words(column: ParsedColumn) -> bool:
    """Names too may be chosen, and are then cut into words."""
    return column.kind is Kind.TEXT and not column.error and column.left_out_as != LeftOutAs.DATES


def _why_no_feature(column: ParsedColumn) -> str:
    causes = {
        LeftOutAs.EMPTY: "is empty",
        LeftOutAs.DATES: "has dates or times",
        LeftOutAs.MANY: f"has more than the {MAX_CLASSES} values that a category may have",
    }
    cause = causes.get(column.left_out_as or LeftOutAs.TEXT, "has names rather than sentences")
    return str(column.error or f"The column {quoted(column.name)} {cause}, so it is no feature.")


def _check_case(column: ParsedColumn) -> None:
    if column.asks_about_case and column.classes:
        variants = " and ".join(map(quoted, column.classes.case_variants[:2]))
        raise TableError(
            f"The column {quoted(column.name)} has {variants}, which differ only in case: "
            "choose whether to keep such values apart or to merge them.",
            "case",
        )


def notes_on(
    columns: Sequence[ParsedColumn], label: int, features: Sequence[int], is_guess: bool
) -> tuple[str, ...]:
    target, notes = columns[label], []
    if is_guess:
        how = ", as a number" if target.kind is Kind.NUMBER else ""
        notes.append(f"The label is {quoted(target.name)}{how}.")
    if target.kind is Kind.CATEGORY and target.classes and target.gaps:
        rows = counted(target.classes.gaps.total(), "row")
        notes.append(f"Took {quoted_list(target.gaps)} as a missing label, in {rows}.")
    left = [c for j, c in enumerate(columns) if c.left_out_as and j != label and j not in features]
    usable = [target, *(c for c in columns if not (c is target or c in left or c.error))]
    notes += on_gaps(usable if target.kind is Kind.NUMBER else usable[1:])
    categories = [column for column in usable if column.kind is Kind.CATEGORY and column.classes]
    notes += [note for column in categories for note in _on_levels(column)][:_MOST_OF_A_KIND]
    notes += on_numbers([column for column in usable if column.kind is Kind.NUMBER])
    for reason in LeftOutAs:
        named = [c for c in left if c.left_out_as is reason and (c.written or c.kind != Kind.EMPTY)]
        notes += [f"Left out as {reason}: {quoted_list([c.name for c in named])}."] if named else []
    for column in [c for c in columns if c.error and c is not target][:_MOST_OF_A_KIND]:
        found, name = column.cells.first_non_number, quoted(column.name)
        where = f"{quoted(found.text)} in row {found.row:,}" if found else ""
        mixes = f"The column {name} mixes numbers with text, as {where}."
        notes.append(mixes if found else str(column.error))
    return tuple(notes)


def on_gaps(columns: Sequence[ParsedColumn]) -> list[str]:
    names = [column.name for column in columns if column.gaps]
    spellings = list(dict.fromkeys(text for column in columns for text in column.gaps))
    note = f"Took {quoted_list(spellings)} as a missing value, in {quoted_list(names)}."
    return [note] if names else []


def on_numbers(columns: Sequence[ParsedColumn]) -> list[str]:
    notes = [column.note for column in columns if column.note][:_MOST_OF_A_KIND]
    if names := [column.name for column in columns if column.cells.unit]:
        notes.append(f"Numbers are read as written, without their unit, in {quoted_list(names)}.")
    return notes


def _on_levels(column: ParsedColumn) -> list[str]:
    classes, name, notes = column.classes, quoted(column.name), []
    assert classes
    if classes.merged:
        spellings = " and ".join(map(quoted, classes.merged))
        notes.append(f"In {name}, spellings such as {spellings} are one value.")
    if classes.case_variants and classes.case != "merge":
        notes.append(f"In {name}, case tells {quoted_list(classes.case_variants)} apart.")
    lone = [value for value, n in zip(classes.names, classes.counts, strict=True) if n == 1]
    if lone and sum(classes.counts) >= 4 * len(classes.counts):
        notes.append(f"In {name}, only one row has {quoted_list(lone)}.")
    return notes
