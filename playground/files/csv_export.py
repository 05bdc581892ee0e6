"""A table as CSV that reads back the same, and in which no user's text is a formula."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np

from playground.core.arrays import Ints
from playground.core.data.columns import CategoryColumn, Column, NumberColumn, SparseColumn
from playground.core.data.dataset import Dataset, free_name
from playground.core.data.table import Table
from playground.core.limits import BadInput
from playground.core.task import Task, silently
from playground.files.atomic import replacing
from playground.files.tables import read_table, roles
from playground.files.tables.cells import Spelling, read_cell
from playground.files.tables.letter_case import case_variants, evident_case
from playground.files.tables.name_rules import (
    TEXT_MARK,
    could_be_formula,
    id_rank,
    label_rank,
    needs_mark,
    tidy,
)
from playground.files.tables.orange import FLAGGED_NAME

_VALUES_A_TURN = 4_000
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_PLAIN_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_NUMBER_OR_DATE = re.compile(r"[\W_]*\d[\d\W]*([eE][+-]?\d+)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SAMPLE_VALUES, _LEAST_SAMPLE_ROWS = 20_000, 200

_CellWriter = Callable[[Ints], list[str]]  # From rows to their cells in the file.


def write_csv(dataset: Dataset, path: Path) -> Task[None]:
    """Every row and column, hidden classes too. Closing the task leaves `path` as it was."""
    table = dataset.table
    for column in table.columns:
        if isinstance(column, SparseColumn):
            raise BadInput(
                f"CSV would need a column for each of {column.vectors.shape[1]:,} sparse features: "
                "save a .playground file or export a script, which both keep them sparse."
            )
    # A row of nothing but empty cells would be skipped.
    writers = [_cell_writer(c, "NA" * (j == dataset.label)) for j, c in enumerate(table.columns)]
    header = yield from silently(_header(dataset, writers))
    rows = np.arange(len(table))
    yield from _write(
        path, [*header.values()], rows, lambda part: [writers[j](part) for j in header]
    )


def write_with_results(
    table: Table, order: Ints, results: Callable[[Ints], Sequence[Column]], path: Path
) -> Task[None]:
    """The rows in this order, each followed by the cells that `results` gives for it."""
    more = [free_name(column.name, table.names) for column in results(order[:0])]
    header = [_text_cell(name) for name in (*table.names, *more)]
    writers = [_cell_writer(column) for column in table.columns]

    def cells(rows: Ints) -> list[list[str]]:
        added = [_plain_writer(column)(np.arange(len(rows))) for column in results(rows)]
        return [*(writer(rows) for writer in writers), *added]

    return _write(path, header, order, cells)


def csv_lines(columns: Sequence[Column]) -> Iterator[str]:
    """The header and then each row, without line ends, for printing."""
    yield ",".join(_text_cell(column.name) for column in columns)
    writers, count = [_cell_writer(column) for column in columns], len(columns[0].cells)
    for start in range(0, count, _VALUES_A_TURN):
        rows = np.arange(start, min(start + _VALUES_A_TURN, count))
        yield from map(",".join, zip(*(cells(rows) for cells in writers), strict=True))


def text_line(texts: Iterable[str]) -> str:
    """A row of free text, with its line breaks, that a spreadsheet shows as it was typed."""
    return ",".join(map(_free_text_cell, texts))


def write_lines(path: Path, lines: Iterable[str]) -> Task[None]:
    with replacing(path) as file:
        for k, line in enumerate(lines):
            file.write(f"{line}\r\n".encode("utf-8" if k else "utf-8-sig", "replace"))
            yield None


def _write(
    path: Path, header: Sequence[str], order: Ints, cells: Callable[[Ints], list[list[str]]]
) -> Task[None]:
    step = max(_VALUES_A_TURN // len(header), 1)
    with replacing(path) as file:
        # Excel takes a file without the byte-order mark for one in the system's old encoding.
        file.write(f"{','.join(header)}\r\n".encode("utf-8-sig", "replace"))
        for start in range(0, len(order), step):
            rows = order[start : start + step]
            lines = map(",".join, zip(*cells(rows), strict=True))
            file.write(("\r\n".join(lines) + "\r\n").encode(errors="replace"))
            yield (start + len(rows)) / len(order)


def _header(dataset: Dataset, writers: Sequence[_CellWriter]) -> Task[dict[int, str]]:
    """The columns in the order to write, each with its cell in the header.

    The reader is asked about a sample of the rows. Where it would take another column for the
    label, the label goes last. Where that is not enough, the names get Orange's flags.
    """
    table = dataset.table
    names = [_column_name(dataset, j) for j in range(len(table.columns))]
    plain = {j: _quoted(name) for j, name in enumerate(names)}
    label_last = dict(sorted(plain.items(), key=lambda entry: entry[0] == dataset.label))
    flagged = {j: _quoted(_flags(dataset, j) + name) for j, name in enumerate(names)}
    count = min(len(table), max(_SAMPLE_VALUES // len(names), _LEAST_SAMPLE_ROWS))
    rows = np.sort(np.random.default_rng(0).choice(len(table), count, replace=False))
    sample = [writer(rows) for writer in writers]
    wanted = _uses(dataset)[: 3 if count == len(table) else 2]
    best, most = plain, 0
    for header in (plain, label_last, flagged):
        lines = [header.values(), *zip(*(sample[j] for j in header), strict=True)]
        with suppress(BadInput):
            found = (yield from read_table("\r\n".join(map(",".join, lines)))).require()
            alike = len(list(takewhile(bool, map(eq, wanted, _uses(found)))))
            if alike > most:
                best, most = header, alike
        if most == len(wanted):
            break
    return best


def _uses(dataset: Dataset) -> tuple[object, ...]:
    """What should read back the same, the most important first."""
    features = {tidy(dataset.table.names[j]) for j in dataset.usual_features}
    return tidy(dataset.target.name), dataset.target.kind, features


def _flags(dataset: Dataset, j: int) -> str:
    column = dataset.table[j]
    is_category = isinstance(column, CategoryColumn)
    if j == dataset.label:
        return "cD#" if is_category else "cC#"
    return "i#" if j not in dataset.usual_features else "D#" if is_category else ""


def _column_name(dataset: Dataset, j: int) -> str:
    column, name = dataset.table[j], tidy(dataset.table.names[j])
    misleading = (
        not name[:1].isalpha()
        or read_cell(name).spelling is not Spelling.TEXT
        or (label_rank(name) > 0 and j != dataset.label)
        or FLAGGED_NAME.fullmatch(name) is not None
        or (j in dataset.usual_features and _looks_like_ids(name, column, j == 0))
        or not column.known.any()
    )
    return TEXT_MARK * misleading + name


def _looks_like_ids(name: str, column: Column, is_first: bool) -> bool:
    if isinstance(column, NumberColumn):
        return roles.is_row_id(name, column.cells, is_first, [column.cells])
    return id_rank(name) == 2


def _cell_writer(column: Column, missing: str = "") -> _CellWriter:
    if not isinstance(column, CategoryColumn):
        return _plain_writer(column, missing)
    # NO_CODE is −1, which picks the last entry.
    levels = [*_level_cells(column), missing]
    return lambda rows: [levels[k] for k in column.cells[rows].tolist()]


def _plain_writer(column: Column, missing: str = "") -> _CellWriter:
    """Each cell is written without a look at the others."""
    if isinstance(column, NumberColumn):
        return lambda rows: [
            missing if math.isnan(value) else repr(value).removesuffix(".0")
            for value in column.cells[rows].tolist()
        ]
    return lambda rows: [_text_cell(column.text(row)) for row in rows.tolist()]


@lru_cache(maxsize=256)
def _text_cell(text: str) -> str:
    text = text.strip()
    if not text or _PLAIN_DECIMAL.fullmatch(text):
        return text
    return _quoted(TEXT_MARK * needs_mark(tidy(text)) + text)


def _free_text_cell(text: str) -> str:
    text = _CONTROL.sub(" ", "\n".join(text.splitlines())).strip()
    converted = _NUMBER_OR_DATE.fullmatch(text) and not _PLAIN_NUMBER.fullmatch(text)
    return text and _quoted(TEXT_MARK * bool(converted or could_be_formula(text)) + text)


def _level_cells(column: CategoryColumn) -> list[str]:
    names = [tidy(level) for level in column.levels]
    # A rare word among numbers would be taken for a typo.
    if all(_PLAIN_NUMBER.fullmatch(name) for name in names):
        return names
    counts = np.bincount(column.cells + 1, minlength=len(names) + 1)[1:].tolist()
    rows = {name: count for name, count in zip(names, counts, strict=True) if count}
    paired = (
        [] if evident_case(rows) == "keep" else [n for group in case_variants(rows) for n in group]
    )
    return [_quoted(TEXT_MARK * (name in paired or needs_mark(name)) + name) for name in names]


def _quoted(text: str) -> str:
    return text if text.isalnum() else '"' + text.replace('"', '""') + '"'
