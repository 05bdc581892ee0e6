"""From a file or pasted text to a Table."""

from dataclasses import replace
from pathlib import Path

from playground.core.data.dataset import PASTED
from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.disk import read_bytes
from playground.files.names import find_sheet, quoted
from playground.files.tables.arff import is_arff, read_arff
from playground.files.tables.body import read_body
from playground.files.tables.delimited import read_delimited
from playground.files.tables.grid import Grid
from playground.files.tables.interpretation import interpret
from playground.files.tables.libsvm import is_libsvm, read_libsvm
from playground.files.tables.name_rules import tidy
from playground.files.tables.other_formats import refuse_binary_formats, refuse_text_formats
from playground.files.tables.table import SEPARATORS, Choices, NoTable, Table, TableError
from playground.files.tables.text import Text, count_lines, detect_encoding
from playground.files.tables.workbook import is_workbook, open_workbook

_NO_CHOICES = Choices()


def read_table(source: Path | str, choices: Choices = _NO_CHOICES) -> Task[Table]:
    """Read a file, or a string of pasted text.

    An error that other choices might cure comes back inside the Table, with all that was read
    before it. A source that no choice can help (absent, damaged, past a limit) raises BadInput.
    """
    if isinstance(source, str):
        title, data = PASTED, source.encode(errors="replace")
        choices = replace(choices, encoding="utf-8")
    else:
        title = tidy(source.stem.encode(errors="replace").decode())
        data = yield from read_bytes(source)
    if not data:
        raise BadInput("The table is empty.")
    if isinstance(source, Path) and is_workbook(data):
        return (yield from _read_workbook(title, data, choices))
    refuse_binary_formats(data)
    return (yield from _read_text(title, data, choices))


def _read_text(title: str, data: bytes, choices: Choices) -> Task[Table]:
    if choices.sheet is not None:
        raise BadInput("Only a workbook has sheets, and this is text.")
    lines = yield from count_lines(data)
    encoding = separator = None
    try:
        encoding = choices.encoding or detect_encoding(data)
        text = Text(data, encoding)
        head = text.head()
        if is_arff(head):
            grid = yield from read_arff(text)
        elif is_libsvm(head) and not choices.separator:
            grid = yield from read_libsvm(text)
        else:
            refuse_text_formats(head)
            grid = yield from read_delimited(text, head, choices)
        separator = next((k for k, mark in SEPARATORS.items() if mark == grid.separator), None)
        table = yield from _read_grid(title, grid, choices, lines)
    except TableError as error:
        table = Table(error=error.with_traceback(None))
    return replace(table, used=replace(table.used, encoding=encoding, separator=separator))


def _read_workbook(title: str, data: bytes, choices: Choices) -> Task[Table]:
    if choices.encoding or choices.separator:
        raise BadInput("A workbook has no encoding or separator to choose.")
    book = yield from open_workbook(data)
    names = book.visible if choices.sheet is None else [find_sheet(choices.sheet, book.sheets)]
    tables = []
    for name in names:
        try:
            grid = yield from book.read(name, choices)
            table = yield from _read_grid(title, grid, choices)
        except TableError as error:
            table = Table(error=error.with_traceback(None))
        notes = [f"Read the sheet {quoted(name)}."] if len(book.sheets) > 1 else []
        used = replace(table.used, sheet=name)
        tables.append(replace(table, sheets=book.sheets, used=used, notes=(*notes, *table.notes)))
        if _data_likeness(table) == 3:
            break
    return max(tables, key=_data_likeness)


def _data_likeness(table: Table) -> int:
    """How much a sheet looks like the data, and not like the notes that come before it."""
    if isinstance(table.error, NoTable):
        return 0
    if table.label is None or table.rows < 4:
        return 2 if table.dataset else 1
    return 3


def _read_grid(title: str, grid: Grid, choices: Choices, lines: int = 0) -> Task[Table]:
    body = yield from read_body(grid, choices.missing, lines)
    return (yield from interpret(title, grid, body, choices))
