"""Running through the data rows, into columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from playground.core.limits import MAX_FEATURES, MAX_ROWS, MAX_VALUES, BadInput, check_size
from playground.core.task import Task
from playground.core.words import counted
from playground.files.names import quoted
from playground.files.tables.cells import Spelling, read_cell
from playground.files.tables.column_cells import ColumnCells
from playground.files.tables.first_rows import filled, starts_as_number
from playground.files.tables.grid import Grid, Row
from playground.files.tables.header import is_comment
from playground.files.tables.name_rules import TEXT_MARK, tidy
from playground.files.tables.reading import NoTable, TableError

PREVIEW_ROWS = 50
_BATCH_CELLS = 4_000
_FEWEST_BATCH_ROWS = 50
_FOOTER_ROWS = 20
_SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|mean|average|avg|median|min|max|std|sd|st\.? ?dev|count"
    r"|summe|gesamt|mittelwert|moyenne|somme|suma|promedio|итого|合计)[:.]?",
    re.IGNORECASE,
)


@dataclass
class Body:
    columns: list[ColumnCells]
    preview: list[list[str]] = field(default_factory=list)
    preview_numbers: list[int] = field(default_factory=list)
    rows: int = 0
    notes: list[str] = field(default_factory=list)


def read_body(grid: Grid, missing: tuple[str, ...] | None) -> Task[Body]:
    width = len(grid.layout.names)
    if missing is not None:
        missing += grid.layout.missing
    body = Body([ColumnCells(missing) for _ in range(width)])
    row_notes = _RowNotes()
    for batch, is_last in _batches(grid.rows, max(_BATCH_CELLS // width, _FEWEST_BATCH_ROWS)):
        if is_last and grid.free_form:
            _drop_footer(batch, grid, body, row_notes)
        rows = list(_data_rows(batch, grid, row_notes))
        if not rows:
            yield grid.progress()
            continue
        numbers, table = zip(*rows, strict=True)
        body.rows += len(rows)
        body.preview_numbers += numbers[: PREVIEW_ROWS - len(body.preview)]
        body.preview += table[: PREVIEW_ROWS - len(body.preview)]
        for j, cells in enumerate(zip(*table, strict=True)):
            body.columns[j].extend(cells, numbers)
            if j % 20 == 0:
                yield grid.progress()
        _check_limits(body, max(body.rows, grid.lines - body.preview_numbers[0] + 1))
    if not body.rows:
        raise NoTable("The table has no rows of data.")
    body.notes = row_notes.notes()
    return body


def _check_limits(body: Body, rows: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(f"The table has too many rows: the limit is {MAX_ROWS:,} rows.")
    # A label and a row id may be among the numeric columns.
    numeric = sum(bool(cells.units) for cells in body.columns)
    if numeric - 2 > MAX_FEATURES:
        check_size(features=numeric - (numeric == len(body.columns)))
    spare = (numeric == len(body.columns)) + _may_be_an_id(body)
    if rows * (numeric - spare) > MAX_VALUES or rows * len(body.columns) > 2 * MAX_VALUES:
        raise BadInput(f"The table has too many values: the limit is {MAX_VALUES:,} values.")


def _may_be_an_id(body: Body) -> bool:
    """Whether any column has only whole numbers in the first rows."""
    return any(
        all(cell.strip().isdigit() for cell in cells) for cells in zip(*body.preview, strict=True)
    )


def _batches(rows: Iterator[Row], size: int) -> Iterator[tuple[list[Row], bool]]:
    """The last batch has every row that could be part of a footer."""
    held = list(islice(rows, _FOOTER_ROWS))
    while len(batch := held + list(islice(rows, size))) == size + _FOOTER_ROWS:
        yield batch[:size], False
        held = batch[size:]
    yield batch, True


class _RowNotes:
    """Rows that were skipped or mended: how many of each kind, and the first."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._first: dict[str, Row] = {}

    def add(self, template: str, row: Row) -> None:
        self._counts[template] += 1
        self._first[template] = min(self._first.get(template, row), row)

    def notes(self) -> list[str]:
        return [
            f"{template.format(counted(self._counts[template], 'row'))}, "
            f"from row {row.number:,}: {quoted(' '.join(row.cells))}."
            for template, row in self._first.items()
        ]


def _data_rows(batch: list[Row], grid: Grid, row_notes: _RowNotes) -> Iterator[Row]:
    """The rows that are data, each with one cell for every column."""
    names = grid.layout.names
    width = len(names)
    # One cell is enough to rule out nearly every row as a copy of the header.
    probe = next((j for j, name in enumerate(names) if name and not starts_as_number(name)), None)
    for row in batch:
        cells = row.cells
        is_aside = grid.free_form and is_comment(cells) and not _is_labeled_sentence(cells, grid)
        if is_aside and (len(cells) != width or not _has_number(cells)):
            row_notes.add("Skipped {} of comments", row)
            continue
        if len(cells) != width:
            row = Row(row.number, _fitted(row, width, grid, row_notes))
        may_repeat = probe is not None and row.cells[probe] == names[probe]
        if may_repeat and [tidy(cell) for cell in row.cells] == names:
            row_notes.add("Skipped {} with the header again", row)
        else:
            yield row


def _is_labeled_sentence(cells: list[str], grid: Grid) -> bool:
    """A sentence may open as a comment or a remark does: "# 1 for me", or "Warning: it broke"."""
    fits = len(cells) == len(grid.layout.names) and len(filled(cells)) > 1
    return fits and 0 in grid.layout.sentences


def _has_number(cells: list[str]) -> bool:
    return any(read_cell(cell).is_number for cell in cells)


def _fitted(row: Row, width: int, grid: Grid, row_notes: _RowNotes) -> list[str]:
    present = filled(row.cells)
    if len(row.cells) > width:
        if not present or present[-1] < width:
            return row.cells[:width]
        if grid.separator == "\t" and len(present) == width:  # Tabs that line columns up.
            return [row.cells[j] for j in present]
    elif not grid.exact_width:
        if any(grid.layout.names[len(row.cells) :]) or not grid.layout.has_header:
            row_notes.add("Took the last cells as missing in {} with too few", row)
        return row.cells + [""] * (width - len(row.cells))
    raise TableError(
        f"Row {row.number:,} has {counted(len(row.cells), 'cell')}, where the table has "
        f"{counted(width, 'column')}: {quoted((grid.separator or ',').join(row.cells))}."
    )


def _drop_footer(batch: list[Row], grid: Grid, body: Body, row_notes: _RowNotes) -> None:
    for _ in range(min(_FOOTER_ROWS, len(batch) - 1)):
        cells = batch[-1].cells
        present = filled(cells)
        j, first = present[0], cells[present[0]].strip()
        # A sentence without its label is one to predict.
        if j in grid.layout.sentences and (len(cells) == len(body.columns) or ": " not in first):
            return
        is_new_word = read_cell(first).spelling is Spelling.TEXT and not _recurs(j, batch, body)
        if not is_new_word or starts_as_number(first) or first.startswith(TEXT_MARK):
            return
        is_leftmost = not any(filled(row.cells[:j]) for row in batch)
        has_numbers = _has_number(cells)
        is_sparse = 2 * len(present) <= len(body.columns) or len(cells) != len(body.columns)
        # A new name beside a category's value is a row with gaps, perhaps one to predict.
        is_stray = (
            is_sparse and not has_numbers and not any(_recurs(k, batch, body) for k in present[1:])
        )
        is_remark = is_leftmost and (": " in f"{first} " or is_stray)
        if not is_remark and not (has_numbers and _SUMMARY.fullmatch(first)):
            return
        row_notes.add("Skipped {} below the table", batch.pop())


def _recurs(j: int, batch: list[Row], body: Body) -> bool:
    """Whether the last row's cell in this column stands in a row above too."""
    above = [row.cells[j] for row in batch[:-1] if j < len(row.cells)]
    if j < len(body.columns):
        above += body.columns[j].distinct
    return batch[-1].cells[j].strip().casefold() in {cell.strip().casefold() for cell in above}
