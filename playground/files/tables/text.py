"""From bytes to lines."""

import io
import re
from collections.abc import Iterator
from typing import Never

from playground.core.limits import MAX_ROWS, BadInput
from playground.core.task import Task
from playground.files.names import quoted
from playground.files.tables.other_formats import ADVICE
from playground.files.tables.reading import TableError

_LONGEST_LINE = 2**20
_CHUNK_BYTES = 2**20
_TITLE_LINES = 2_000
_MARKS = bytes(code if code == ord("\n") else ord("x") for code in range(256))
_UNMARKED = bytes(code for code in range(256) if not (bytes([code]).isalnum() or code == ord("\n")))
# °, ±, µ, ², ·, §, € and £ amid ASCII, in the Windows code pages. Before a letter, £ is Poland's Ł.
_SIGN = rb"(?:[\xb0\xb1\xb5\xb2\xb7\xa7\x80]|\xa3(?![A-Za-z]))"
_SIGNS = re.compile(rb"(?<![\x80-\xff])(?>%b+)(?![\x80-\xff])" % _SIGN)


def detect_encoding(data: bytes) -> str:
    import chardet

    # Numbers would drown the few letters that tell, and the signs of units belong to no language.
    # With a NUL about, a byte may be half a letter.
    if data.isascii():
        data = data[:_CHUNK_BYTES]
    elif b"\0" not in data:
        lines = data.translate(None, b"0123456789.-").splitlines(keepends=True)
        data = b"".join(dict.fromkeys(line for line in lines if not line.isascii()))
        data = _SIGNS.sub(b"", data)
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(
        data,
        encoding_era=era,
        max_bytes=len(data) or 1,
        empty_input_encoding="cp1252",
        prefer_superset=True,
    )
    if found["encoding"] is None:
        raise BadInput(f"The file is neither text nor a workbook: {ADVICE}.")
    return found["encoding"]


def count_lines(data: bytes) -> Task[int]:
    """How many lines have an ASCII letter or digit. Far too many are refused before any is read."""
    count, last = 0, b""
    for start in range(0, len(data), _CHUNK_BYTES):
        marks = last + data[start : start + _CHUNK_BYTES].translate(_MARKS, _UNMARKED)
        count, last = count + marks.count(b"x\n"), marks[-1:]
        if count > MAX_ROWS + _TITLE_LINES:
            raise BadInput(f"The file has too many rows: the limit is {MAX_ROWS:,} rows.")
        yield 0.0
    return count + (last == b"x")


class Text:
    """Decodes as it goes, so that a large file is never one string. It can be read many times."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self._data, self._encoding = data, encoding
        self._buffer = io.BytesIO(data)

    def progress(self) -> float:
        return 1.0 if self._buffer.closed else self._buffer.tell() / len(self._data)

    def release(self) -> Iterator[Never]:
        """Put after the last row, it frees the bytes."""
        self._buffer.close()
        self._data = b""
        yield from ()

    def lines(self) -> Iterator[str]:
        self._buffer = io.BytesIO(self._data)
        try:
            with io.TextIOWrapper(self._buffer, self._encoding) as stream:
                line = stream.readline(_LONGEST_LINE).removeprefix("\ufeff")
                while line:
                    if len(line) >= _LONGEST_LINE - 1:
                        raise TableError(
                            f"A line is too long: the limit is {_LONGEST_LINE:,} characters."
                        )
                    yield line
                    line = stream.readline(_LONGEST_LINE)
        except LookupError:
            raise TableError(
                f"There is no encoding {quoted(self._encoding)}.", "encoding"
            ) from None
        except UnicodeError:
            message = f"The file is not {self._encoding} text: choose its encoding."
            raise TableError(message, "encoding") from None

    def head(self, most_lines: int = 300, most_characters: int = 60_000) -> list[str]:
        """The first lines that are neither blank nor comments."""
        lines: list[str] = []
        for line in self.lines():
            if line.strip() and not line.lstrip().startswith(("%", "# ")):
                lines.append(line)
                most_characters -= len(line)
                if len(lines) == most_lines or (most_characters < 0 and len(lines) >= 8):
                    break
        return lines
