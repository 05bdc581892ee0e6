"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.tables.archive import DAMAGED, LOCKED, inspect_archive
from playground.files.tables.cells import StoredNumber
from playground.files.tables.grid import Grid, Row
from playground.files.tables.header import find_table
from playground.files.tables.reading import Choices

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_Place = tuple[int, int]
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The library tells a locked workbook from a damaged one only by the extension of its name. A locked
# xlsx is a stream of this name inside the old format; in an xls, a FILEPASS record follows the BOF.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
_LOCKED_XLS = re.compile(rb"\x09\x08\x10\0\0\x06\x05\0.{12}(\x86\0\0\0)?\x2f\0", re.DOTALL)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def open_workbook(data: bytes) -> Task["Workbook"]:
    if data.startswith(_OLD_EXCEL) and (_LOCKED_XLSX in data or _LOCKED_XLS.search(data)):
        raise BadInput(LOCKED)
    is_ods = data.startswith(_ZIP) and (yield from inspect_archive(data))
    return Workbook(data, has_merges=not is_ods)


class Workbook:
    def __init__(self, data: bytes, has_merges: bool) -> None:
        import python_calamine as calamine

        self._has_merges = has_merges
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

    def read(self, name: str, choices: Choices) -> Task[Grid]:
        yield None
        with _damage_refused():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._has_merges)
            merged = sheet.merged_cell_ranges if self._has_merges else []
        last = (sheet.end or (0, 0))[0] + 1
        reached = 0

        def rows() -> Iterator[Row]:
            nonlocal reached
            for row in _rows(sheet, merged):
                reached = row.number
                yield row

        layout, body = yield from find_table(rows(), choices)
        return Grid(layout, body, lambda: reached / last)


def _rows(sheet: "CalamineSheet", merged: list[tuple[_Place, _Place]]) -> Iterator[Row]:
    if sheet.start is None:
        return
    # A label merged down a block of rows belongs to each of them.
    tops: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in merged:
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            tops.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[str, int]] = {}
    with _damage_refused():
        stored: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for index, values in enumerate(stored):
            cells = [_text(value) for value in values]
            carried.update({j: (cells[j], bottom) for j, bottom in tops.get(index, [])})
            if "".join(cells).strip():
                for j, (text, bottom) in carried.items():
                    cells[j] = text if index <= bottom else cells[j]
                yield Row(index + 1, cells)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) in (int, float):
        return StoredNumber(repr(value).removesuffix(".0"))
    return str(getattr(value, "value", value))  # An error such as #DIV/0! has a `value`.


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in the library's Rust code arrives as a class that cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise BadInput(DAMAGED) from None
