"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from playground.core.limits import MAX_FILE_BYTES, MAX_VALUES, BadInput
from playground.core.task import Task
from playground.files.tables.cells import Stored
from playground.files.tables.grid import Grid, Row
from playground.files.tables.header import find_table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_STRETCH = 2**17
# The address of a cell that has content.
_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def open_workbook(data: bytes) -> Task["Workbook"]:
    if data.startswith(_ZIP):
        yield from _check_size(data)
    return Workbook(data)


class Workbook:
    def __init__(self, data: bytes) -> None:
        import python_calamine as calamine

        with _damage_refused():
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        if not sheets:
            raise BadInput("The workbook has no sheets.")
        self.sheets = tuple(sheet.name for sheet in sheets)
        shown = tuple(s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible)
        self.visible = shown or self.sheets

    def read(self, name: str, header: bool | None) -> Task[Grid]:
        yield None
        with _damage_refused():
            sheet = self._book.get_sheet_by_name(name)
        last = (sheet.end or (0, 0))[0] + 1
        reached = 0

        def rows() -> Iterator[Row]:
            nonlocal reached
            for row in _rows(sheet):
                reached = row.number
                yield row

        layout, body = yield from find_table(rows(), header)
        return Grid(layout, body, lambda: reached / last)


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    from python_calamine import MergedCellsNotSupported

    if sheet.start is None:
        return
    try:
        merged: Any = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    # A label merged down a block of rows belongs to each of them.
    tops: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in merged:
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            tops.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[str, int]] = {}
    with _damage_refused():
        for index, values in enumerate(sheet.iter_rows(preserve_errors=True)):
            cells = [_text(value) for value in values]
            carried.update({j: (cells[j], bottom) for j, bottom in tops.get(index, ())})
            if "".join(cells).strip():
                for j, (text, bottom) in carried.items():
                    cells[j] = text if index <= bottom else cells[j]
                yield Row(index + 1, cells)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) in (int, float):
        return Stored(repr(value).removesuffix(".0"))
    return str(getattr(value, "value", value))  # An error such as #DIV/0! has a `value`.


@contextmanager
def _damage_refused() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise BadInput("The workbook is protected by a password: save a copy without it.") from None
    except BaseException as error:
        # A panic in the library's Rust code arrives as a class that cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise BadInput("The file is a damaged workbook, or an archive of another kind.") from None


def _check_size(data: bytes) -> Task[None]:
    """The library makes room for a sheet's whole rectangle, and aborts the program if it cannot."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
                limit = MAX_FILE_BYTES >> 20
                raise BadInput(f"The workbook is too large: the limit is {limit} MB unpacked.")
            for entry in archive.infolist():
                if entry.filename.lower().endswith(".xml"):
                    yield from _check_extent(archive, entry)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput("The file is a damaged workbook, or an archive of another kind.") from None


def _check_extent(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Task[None]:
    rows = columns = 0
    tail = b""
    with archive.open(entry) as part:
        while stretch := part.read(_STRETCH):
            if found := _ADDRESS.findall(tail + stretch):
                letters, numbers = zip(*found, strict=True)
                rows = max(rows, *map(int, set(numbers)))
                columns = max(columns, *map(_column_number, set(letters)))
            if rows * columns > MAX_VALUES:
                raise BadInput(
                    f"A sheet reaches to row {rows:,} and column {columns:,}: "
                    f"the limit is {MAX_VALUES:,} values."
                )
            tail = stretch[-200:]
            yield None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))
