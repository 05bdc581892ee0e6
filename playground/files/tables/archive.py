"""Measuring a zipped workbook before it is opened.

The library makes room for a sheet's whole rectangle, and aborts the program if it cannot: one
stray cell in a far corner is enough.
"""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from playground.core.limits import MAX_FILE_BYTES, MAX_VALUES, BadInput
from playground.core.task import Task

DAMAGED = "The file is a damaged workbook, or an archive of another kind."
LOCKED = "The workbook is protected by a password: save a copy without it."
_MANIFEST = "META-INF/manifest.xml"
_CHUNK_BYTES = 2**17
# The address of an Excel cell that has content.
_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?![\w-])([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


def inspect_archive(data: bytes) -> Task[bool]:
    """Refuse a workbook that is past a limit, and tell whether it is OpenDocument."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
                limit = MAX_FILE_BYTES >> 20
                raise BadInput(f"The workbook is too large: the limit is {limit} MB unpacked.")
            _check_contents(archive)
            is_ods = "content.xml" in archive.namelist()
            extents = _ods_extents if is_ods else _xlsx_extents
            for entry in archive.infolist():
                if entry.filename.lower().endswith(".xml"):
                    for rows, columns in extents(_chunks(archive, entry)):
                        _check_extent(rows, columns)
                        yield None
            return is_ods
    except BadInput:
        raise
    except (*_ZIP_ERRORS, ValueError):
        raise BadInput(DAMAGED) from None


def _check_contents(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if _MANIFEST in names and b"encryption-data" in archive.read(_MANIFEST):
        raise BadInput(LOCKED)
    if not any(name.lower().endswith(".xml") for name in names):
        raise BadInput(
            "This is a zip archive, not a workbook: unpack it, and open the table in it."
        )


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MAX_VALUES:
        raise BadInput(
            f"A sheet reaches to row {rows:,} and column {columns:,}: "
            f"the limit is {MAX_VALUES:,} values."
        )


def _chunks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    """The part's XML, cut only between tags."""
    rest = b""
    with archive.open(entry) as part:
        while chunk := part.read(_CHUNK_BYTES):
            whole, bracket, rest = (rest[-_CHUNK_BYTES:] + chunk).rpartition(b">")
            yield whole + bracket


def _xlsx_extents(chunks: Iterable[bytes]) -> Iterator[tuple[int, int]]:
    rows = columns = 0
    for chunk in chunks:
        if found := _ADDRESS.findall(chunk):
            letters, numbers = zip(*found, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        yield rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))


def _ods_extents(chunks: Iterable[bytes]) -> Iterator[tuple[int, int]]:
    """A row or a cell may stand for many like it. Empty ones count only before a filled one."""
    row = column = rows = columns = 0
    for chunk in chunks:
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeats = _REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if tag == b"table":
                yield rows, columns
                row = rows = columns = 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    rows, columns = row, max(columns, column)
        yield rows, columns
