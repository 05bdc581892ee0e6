"""Cutting lines into cells, where a quotation mark may enclose a cell or be part of its text."""

import csv
from collections.abc import Iterable, Iterator, Sequence

from playground.core.task import Task
from playground.files.tables.cells import is_bare_number
from playground.files.tables.grid import Row
from playground.files.tables.reading import TableError
from playground.files.tables.text import Text

_ROWS_A_TURN = 1_000


def split_rows(lines: Iterable[str], separator: str, quote: str | None) -> Iterator[Row]:
    """Without a `quote`, each line is a row. Blank rows are passed over."""
    taken: list[str] = []
    reader, number = _reader(_noted(lines, taken), separator, quote), 1
    try:
        for cells in reader:
            if len(taken) > 1 and _are_several_rows(taken, separator, quote):
                raise csv.Error
            if "".join(cells).strip():
                yield Row(number, cells)
            number += len(taken)
            taken.clear()
    except csv.Error:
        message = f"Row {number:,} has a quotation mark that is not closed, or an endless cell."
        raise TableError(message) from None


def quotes_are_text(text: Text, separator: str, quote: str) -> Task[bool]:
    """Whether taking them to enclose cells fails, or puts the separator and a line break in one."""
    try:
        for count, cells in enumerate(_reader(text.lines(), separator, quote, strict=True)):
            if _has_row_inside(cells, separator):
                return True
            if count % _ROWS_A_TURN == 0:
                yield 0.0
    except csv.Error:
        return True
    return False


def _reader(
    lines: Iterable[str], separator: str, quote: str | None, strict: bool = False
) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=separator,
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _noted(lines: Iterable[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _are_several_rows(lines: Sequence[str], separator: str, quote: str | None) -> bool:
    """Whether a stray quotation mark has made one row of these lines."""
    try:
        next(_reader(lines, separator, quote, strict=True))
    except csv.Error:
        # Spaces after a closing mark are the one fault that leaves no doubt.
        if not any(
            f"{quote} {separator}" in line or line.endswith(f"{quote} \n") for line in lines
        ):
            return True
    rows = [line.split(separator) for line in lines if line.strip()]
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(cells) != len(rows[0]) for cells in rows):
        return False
    if not _has_row_inside(next(_reader(lines, separator, quote)), separator):
        return False
    # In a sentence, a space follows the comma.
    is_tight = not any(f"{separator} " in line for line in lines)
    return is_tight or all(any(map(is_bare_number, cells)) for cells in rows)


def _has_row_inside(cells: Sequence[str], separator: str) -> bool:
    return any("\n" in cell and separator in cell for cell in cells)
