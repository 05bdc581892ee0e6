"""Which column to predict, when the user has not said."""

from collections.abc import Collection, Sequence

from playground.core.data.target import TargetKind
from playground.files.names import quoted, squeezed
from playground.files.tables.name_rules import label_rank
from playground.files.tables.parsed_column import ParsedColumn
from playground.files.tables.reading import Kind, LeftOutAs, TableError

_NO_LABELS = (LeftOutAs.IDS, LeftOutAs.SPLIT, LeftOutAs.DATES, LeftOutAs.TEXT, LeftOutAs.EMPTY)
_RESPONSES = ("y", "response", "outcome", "result")


def find_label(columns: Sequence[ParsedColumn], features: Collection[int], task: str | None) -> int:
    """By its name; or classes at either end; or the last column, as a number."""
    as_number = task == TargetKind.NUMBER
    if (named := _named(columns, as_number)) is not None:
        return named
    left_aside = (*_NO_LABELS, LeftOutAs.IGNORED)
    usable = [j for j, column in enumerate(columns) if column.left_out_as not in left_aside]
    plain = [squeezed(column.written) for column in columns]
    free = [j for j in usable if j not in features and not (plain[j] == "x" and "y" in plain)]
    varied = [j for j in free if columns[j].class_count != 1] or free
    if not varied:
        raise TableError("No column looks like a label: choose the label column.", "label")
    if not as_number:
        first = columns[usable[0]]
        # Hours of 1, 2, 2, 3 and 4 before a number are what it is predicted from.
        is_few = 2 * first.class_count <= len(first.cells) or first.kind is Kind.CATEGORY
        if columns[varied[-1]].holds_classes:
            return varied[-1]
        if usable[0] in varied and first.holds_classes and is_few:
            return usable[0]
        if columns[free[-1]].class_count == 1:  # The points of one class, so far.
            return free[-1]
    last = next((j for j in varied if plain[j] in _RESPONSES), varied[-1])
    rivals = [j for j in varied if columns[j].kind is Kind.CATEGORY]
    if rivals and not as_number and columns[last].kind is Kind.NUMBER:
        raise TableError(
            f"The label could be {quoted(columns[last].name)}, a number, or "
            f"{quoted(columns[rivals[-1]].name)}, which has classes: choose the label column.",
            "label",
        )
    return last


def _named(columns: Sequence[ParsedColumn], as_number: bool) -> int | None:
    if sure := [j for j, column in enumerate(columns) if label_rank(column.written) == 2]:
        return max(sure, key=lambda j: (columns[j].class_count > 1, j))
    plain = [squeezed(column.written) for column in columns]
    for j, column in reversed(list(enumerate(columns))):
        # Beside an x, y is the second coordinate.
        is_y = plain[j] == "y" and "x" not in plain and column.holds_classes
        fits = column.holds_classes if column.kind is Kind.NUMBER else not as_number
        if (is_y or label_rank(column.written)) and fits and column.class_count > 1:
            return j
    return None
