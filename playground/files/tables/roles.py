"""Which columns are no features by default: row ids, marks of test rows, dates and the like."""

import re
from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.sentences import main_texts
from playground.core.task import Task
from playground.files.names import squeezed
from playground.files.tables.cells import Spelling
from playground.files.tables.grid import Layout
from playground.files.tables.name_rules import TEXT_MARK, id_rank, label_rank
from playground.files.tables.parsed_column import ParsedColumn
from playground.files.tables.reading import Kind, LeftOutAs

# A shorter run of 1, 2, 3, … under a name of its own may well be hours or doses.
_LONG_COUNT = 20
_SPLIT_NAMES = ("train", "istrain", "istest", "split", "traintest")
_SPLIT_LEVEL = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?|dev", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{2,4}\b|\d{4}[-/]\d\d?([-/]\d)?$|\d\d?:\d\d"
    r"|(\d\d?\.? \w{3,9}|\w{3,9}\.? \d\d?,) \d{4}"
)


def mark_left_out(columns: Sequence[ParsedColumn], layout: Layout) -> Task[None]:
    filled = [column for column in columns if column.kind is not Kind.EMPTY]
    usable = [column for column in filled if column.kind is not Kind.TEXT]
    numeric = [column for column in usable if column.kind is Kind.NUMBER][:20]
    for j, column in enumerate(columns):
        # Beside nothing but a label, even 1, 2, 3 is the feature.
        others = [c.cells.numbers for c in numeric if c is not column] if len(usable) > 2 else None
        if column.kind is Kind.EMPTY:
            column.left_out_as = LeftOutAs.EMPTY
        elif column.kind is Kind.SPARSE:
            column.left_out_as = None
        elif j == layout.label or label_rank(column.written) == 2:
            column.left_out_as = LeftOutAs.TEXT if column.kind is Kind.TEXT else None
        elif j in layout.ignored:
            column.left_out_as = LeftOutAs.IGNORED
        elif _is_id(column, column is filled[0], others, layout.has_header):
            column.left_out_as = LeftOutAs.IDS
        elif _is_split(column):
            column.left_out_as = LeftOutAs.SPLIT
        elif column.kind is not Kind.NUMBER:
            column.left_out_as = _by_its_words(column)
        yield 1.0


def usual_features(columns: Sequence[ParsedColumn], label: int) -> tuple[int, ...]:
    """Failing any other, the columns of sentences, which are then no longer left out."""
    if found := tuple(j for j, c in enumerate(columns) if j != label and not c.left_out_as):
        return found
    # Weka and Orange set every text aside, be it all that there is.
    for reasons in ((LeftOutAs.TEXT, LeftOutAs.MANY), (LeftOutAs.IGNORED,)):
        texts = {
            j: (c.name, c.first_texts)
            for j, c in enumerate(columns)
            if j != label
            and c.left_out_as in reasons
            and c.holds_sentences
            and not _is_mostly_empty(c)
        }
        if found := main_texts(texts):
            break
    for j in found:
        columns[j].left_out_as = None
    return found


def _is_mostly_empty(column: ParsedColumn) -> bool:
    return 2 * column.cells.counts[Spelling.MISSING] > len(column.cells)


def _is_split(column: ParsedColumn) -> bool:
    if not (column.classes and 1 <= column.class_count <= 3):
        return False
    says_so = column.class_count > 1 and all(map(_SPLIT_LEVEL.fullmatch, column.classes.names))
    return says_so or squeezed(column.written) in _SPLIT_NAMES


def _by_its_words(column: ParsedColumn) -> LeftOutAs | None:
    first = column.cells.first_texts()
    if 2 * sum(bool(_DATE.match(text)) for text in first) > len(first):
        return LeftOutAs.DATES
    if column.kind is Kind.TEXT:
        recur = 2 * len(set(first)) <= len(first) and not (column.class_count or column.error)
        return LeftOutAs.MANY if recur else LeftOutAs.TEXT
    # Such a column says little or nothing, and would cost every row in which it is empty.
    if column.classes and 2 * sum(column.classes.counts) < len(column.cells):
        return LeftOutAs.SPARSE
    return LeftOutAs.CONSTANT if column.class_count == 1 else None


def _is_id(
    column: ParsedColumn, is_first: bool, others: Sequence[Floats] | None, has_header: bool
) -> bool:
    name, values = column.written, column.cells.numbers
    if column.kind is not Kind.NUMBER:
        return id_rank(name) == 2
    if is_first and has_header and not name and others is not None:
        # pandas and R leave the name above their index empty, and shuffle or filter it with rows.
        return bool(np.all(values == np.rint(values))) and _share_distinct(values) >= 0.5
    return bool(name or is_first) and is_row_id(name, values, is_first, others)


def is_row_id(name: str, values: Floats, is_first: bool, others: Sequence[Floats] | None) -> bool:
    """`others` are the remaining columns of numbers, or None if no other feature remains."""
    rank = id_rank(name)
    if name.startswith(TEXT_MARK) or not (rank or is_first):
        return False
    known = values[~np.isnan(values)]
    if not len(known) or np.any(known != np.rint(known)):
        return False
    if rank == 2:
        return True
    if others is None:
        return False
    steps = np.diff(known)
    counts_up = len(known) > 2 and bool(np.all(steps == 1))
    if name:
        counts_rows = counts_up and known[0] in (0, 1) and len(known) >= _LONG_COUNT
        return counts_rows or (rank == 1 and _share_distinct(known) == 1)
    if counts_up and known[0] in (0, 1):
        # In a few hand-made points of whole numbers, 1, 2, 3 is just a coordinate.
        measured = any(np.any(other[:_LONG_COUNT] % 1 > 0) for other in others)
        return len(known) >= (5 if measured else _LONG_COUNT)
    return is_first and _are_serial_numbers(known, others)


def _are_serial_numbers(known: Floats, others: Sequence[Floats]) -> bool:
    """Long, nearly distinct whole numbers that dwarf every other column."""
    if len(known) < 100 or known.min() < 1_000 or len(others) < 3:
        return False
    largest = max(float(np.nanmax(np.abs(other[:1000]), initial=0)) for other in others)
    return _share_distinct(known) >= 0.9 and float(np.median(known[:1000])) > 100 * largest


def _share_distinct(values: Floats) -> float:
    first = values[:5_000]
    return len(np.unique(first)) / len(first)
