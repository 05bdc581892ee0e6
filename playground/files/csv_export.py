"""A table as CSV that reads back the same, and in which no user's text is a formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from playground.core.arrays import Ints
from playground.core.data.columns import CategoryColumn, Column, NumberColumn, Role
from playground.core.data.dataset import Dataset, free_name
from playground.core.data.table import Table
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.tables import roles
from playground.files.tables.cells import Spelling, read_cell
from playground.files.tables.letter_case import case_variants, evident_case
from playground.files.tables.name_rules import TEXT_MARK, label_rank, needs_mark, tidy
from playground.files.tables.orange import FLAGGED_NAME

_VALUES_A_TURN = 4_000
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


def write_csv(dataset: Dataset, path: Path) -> Task[None]:
    """Every row and column, hidden classes too. Closing the task leaves `path` as it was."""
    table = dataset.table
    header = [_column_name(dataset, j) for j in range(len(table.columns))]
    # A row of nothing but empty cells would be skipped.
    writers = [_cell_writer(c, "NA" * (j == dataset.label)) for j, c in enumerate(table.columns)]
    return _write(path, header, np.arange(len(table)), lambda rows: [w(rows) for w in writers])


def write_with_results(
    table: Table, order: Ints, results: Callable[[Ints], Sequence[Column]], path: Path
) -> Task[None]:
    """The rows in this order, each followed by the cells that `results` gives for it."""
    more = [free_name(column.name, table.names) for column in results(order[:0])]
    header = [_text_cell(name) for name in (*table.names, *more)]
    writers = [_cell_writer(column) for column in table.columns]

    def cells(rows: Ints) -> list[list[str]]:
        added = [_cell_writer(column)(np.arange(len(rows))) for column in results(rows)]
        return [*(writer(rows) for writer in writers), *added]

    return _write(path, header, order, cells)


def csv_lines(columns: Sequence[Column]) -> Iterator[str]:
    """The header and then each row, without line ends, for printing."""
    yield ",".join(_text_cell(column.name) for column in columns)
    writers, count = [_cell_writer(column) for column in columns], len(columns[0].cells)
    for start in range(0, count, _VALUES_A_TURN):
        rows = np.arange(start, min(start + _VALUES_A_TURN, count))
        yield from map(",".join, zip(*(cells(rows) for cells in writers), strict=True))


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


def _cell_writer(column: Column, missing: str = "") -> Callable[[Ints], list[str]]:
    """From rows to their cells in the file."""
    if isinstance(column, NumberColumn):
        return lambda rows: [
            missing if value != value else repr(value).removesuffix(".0")
            for value in column.cells[rows].tolist()
        ]
    if isinstance(column, CategoryColumn):
        # NO_CODE is −1, which picks the last entry.
        levels = [*_level_cells(column), missing]
        return lambda rows: [levels[k] for k in column.cells[rows].tolist()]
    return lambda rows: [_text_cell(column.text(row)) for row in rows.tolist()]


def _column_name(dataset: Dataset, j: int) -> str:
    column, name = dataset.table[j], tidy(dataset.table.names[j])
    values = dataset.table.values([j])[:, 0]
    misleading = (
        not name[:1].isalpha()
        or read_cell(name).spelling is not Spelling.TEXT
        or (label_rank(name) > 0 and j != dataset.label)
        or FLAGGED_NAME.fullmatch(name) is not None
        or (column.role is Role.FEATURE and roles.is_row_id(name, values, j == 0, [values]))
        or bool(np.isnan(values).all())
    )
    return _cell(name, misleading)


def _text_cell(text: str) -> str:
    return _cell(text, needs_mark(tidy(text))) if text else ""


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
    return [_cell(name, name in paired or needs_mark(name)) for name in names]


def _cell(name: str, marked: bool) -> str:
    text = TEXT_MARK + name if marked else name
    return text if text.isalnum() else '"' + text.replace('"', '""') + '"'
