"""From a file or pasted text to a Reading."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from playground.core.data.dataset import PASTED
from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.disk import read_bytes
from playground.files.names import find_sheet, quoted
from playground.files.tables.arff import is_arff, read_arff
from playground.files.tables.delimited import read_delimited
from playground.files.tables.first_table import FirstTable
from playground.files.tables.grid import Grid
from playground.files.tables.interpretation import interpret
from playground.files.tables.libsvm import is_libsvm, read_libsvm
from playground.files.tables.name_rules import tidy
from playground.files.tables.other_formats import refuse_binary_formats, refuse_text_formats
from playground.files.tables.reading import (
    NO_CHOICES,
    SEPARATORS,
    Choices,
    Kind,
    NoTable,
    Reading,
    TableError,
)
from playground.files.tables.sentence_lines import is_sentence_lines, read_sentence_lines
from playground.files.tables.text import Text, count_lines, detect_encoding
from playground.files.tables.workbook import is_workbook, open_workbook

_Interpreter = Callable[[Grid], Task[Reading]]


def read_table(source: Path | str, choices: Choices = NO_CHOICES) -> Task[Reading]:
    """Read a file, or a string of pasted text.

    An error that other choices might cure comes back inside the Reading, with all that was read
    before it. A source that no choice can help (absent, damaged, past a limit) raises BadInput.
    """
    is_pasted = isinstance(source, str)
    title = PASTED if is_pasted else tidy(Path(source).stem.encode(errors="replace").decode())
    return (yield from read_with(partial(interpret, title, choices), source, choices))


def read_with(
    interpreter: _Interpreter, source: Path | str, choices: Choices, first: FirstTable | None = None
) -> Task[Reading]:
    """`first` is the table that this one gives more rows to."""
    if isinstance(source, str):
        data, choices = source.encode(errors="replace"), replace(choices, encoding="utf-8")
    else:
        data = yield from read_bytes(source)
    if not data:
        raise BadInput("The table is empty.")
    if isinstance(source, Path) and is_workbook(data):
        return (yield from _read_workbook(interpreter, data, choices))
    refuse_binary_formats(data)
    task = _read_text(interpreter, data, choices, first)
    del data  # The bytes must be free to go before the table is built.
    return (yield from task)


def _read_text(
    interpreter: _Interpreter, data: bytes, choices: Choices, first: FirstTable | None
) -> Task[Reading]:
    if choices.sheet is not None:
        raise BadInput("Only a workbook has sheets, and this is text.")
    lines = yield from count_lines(data)
    encoding = separator = None
    try:
        encoding = choices.encoding or detect_encoding(data)
        text = Text(data, encoding)
        del data
        head = text.head()
        if is_arff(head):
            grid = yield from read_arff(text, first)
        elif is_libsvm(head, first) and not choices.separator:
            grid = yield from read_libsvm(text, first)
        elif first and first.sentences and is_sentence_lines(head, first):
            grid = yield from read_sentence_lines(text, first.sentences)
        else:
            refuse_text_formats(head)
            grid = yield from read_delimited(text, head, choices)
        separator = next((k for k, mark in SEPARATORS.items() if mark == grid.separator), None)
        reading = yield from interpreter(
            replace(grid, rows=chain(grid.rows, text.release()), lines=lines)
        )
    except TableError as error:
        reading = Reading(error=error.with_traceback(None))
    return replace(reading, used=replace(reading.used, encoding=encoding, separator=separator))


def _read_workbook(interpreter: _Interpreter, data: bytes, choices: Choices) -> Task[Reading]:
    if choices.encoding or choices.separator:
        raise BadInput("A workbook has no encoding or separator to choose.")
    book = yield from open_workbook(data)
    names = book.visible if choices.sheet is None else [find_sheet(choices.sheet, book.sheets)]
    readings = []
    for name in names:
        try:
            grid = yield from book.read(name, choices)
            reading = yield from interpreter(grid)
        except TableError as error:
            reading = Reading(error=error.with_traceback(None))
        notes = [f"Read the sheet {quoted(name)}."] if len(book.sheets) > 1 else []
        used = replace(reading.used, sheet=name)
        readings.append(
            replace(reading, sheets=book.sheets, used=used, notes=(*notes, *reading.notes))
        )
        if _data_likeness(reading) == 4:
            break
    return max(readings, key=_data_likeness)


def _data_likeness(reading: Reading) -> int:
    """How much a sheet looks like the data, and not like the notes that come before it."""
    if isinstance(reading.error, NoTable):
        return 0
    if not reading.features or reading.rows < 4:
        return 2 if reading.dataset else 1
    return 3 + any(column.kind is Kind.NUMBER for column in reading.columns)
