"""Strict JSON with large arrays of numbers, written and read a stretch at a time.

One call to the json module would hold the interpreter for seconds at a million rows.
"""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats
from playground.core.task import Task

_NUMBERS_A_TURN = 4_000
_BYTES_A_TURN = 60_000
_MOST_OTHER_BYTES = 32 * 2**20
_STRING = re.compile(rb'"((?:[^"\\]|\\.)*+)"(\s*:\s*\[)?')
_NUMBER_BYTES = b"0123456789+-.eEnul,[] \t\r\n"


def write(document: Any, file: BinaryIO) -> Task[None]:
    """NumPy arrays of one or two dimensions become lists, with null for NaN."""
    pieces = list(_pieces(document, ""))
    total = sum(piece.size for piece in pieces if isinstance(piece, np.ndarray))
    done = 0
    for piece in pieces:
        if isinstance(piece, str):
            # Half of a surrogate pair, which a file name can hold, becomes its JSON escape.
            file.write(piece.encode(errors="backslashreplace"))
            continue
        step = max(_NUMBERS_A_TURN * len(piece) // max(piece.size, 1), 1)
        file.write(b"[")
        for start in range(0, len(piece), step):
            part = piece[start : start + step]
            text = json.dumps(part.tolist(), separators=(",", ":"))[1:-1].replace("NaN", "null")
            lead = ("," if start else "") + ("\n" if piece.ndim == 2 or start else "")
            file.write((lead + text.replace("],", "],\n")).encode())
            done += part.size
            yield done / max(total, 1)
        file.write(b"]")
    file.write(b"\n")


def _pieces(value: Any, indent: str) -> Iterator[str | NDArray[Any]]:
    inner = indent + "  "
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, dict) and value:
        for k, (key, item) in enumerate(value.items()):
            yield f"{',' if k else '{'}\n{inner}{json.dumps(key)}: "
            yield from _pieces(item, inner)
        yield f"\n{indent}}}"
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for k, item in enumerate(value):
            yield f"{',' if k else '['}\n{inner}"
            yield from _pieces(item, inner)
        yield f"\n{indent}]"
    else:
        yield json.dumps(value, ensure_ascii=False, allow_nan=False)


def read(data: bytes, bulk_keys: Collection[str]) -> Task[Any]:
    """Parse JSON of any layout; lists under `bulk_keys` become arrays. Damage is a ValueError."""
    rest: list[bytes] = []
    arrays: list[Floats] = []
    copied = at = bulk = 0
    while (at := data.find(b'"', at)) >= 0:
        match = _STRING.match(data, at, at + _MOST_OTHER_BYTES)
        if not match or at - bulk > _MOST_OTHER_BYTES:
            raise ValueError("it is not complete JSON")
        at = match.end()
        if match[2] and match[1].decode(errors="replace") in bulk_keys:
            end = _closing_bracket(data, at)
            arrays.append((yield from _array(data, at, end)))
            # NaN is not JSON, which leaves it free to stand for the array.
            rest += [data[copied : at - 1], b"NaN"]
            bulk += end - at
            copied = at = end + 1
        yield at / len(data)
    if len(data) - bulk > _MOST_OTHER_BYTES:
        raise ValueError("it is not complete JSON")
    rest.append(data[copied:])

    def next_array(constant: str) -> Floats:
        if constant != "NaN" or not arrays:
            raise ValueError("it has NaN or an infinity, which JSON does not allow")
        return arrays.pop(0)

    try:
        return json.loads(b"".join(rest).decode("utf-8-sig"), parse_constant=next_array)
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        raise ValueError("it is not complete JSON") from None


def _closing_bracket(data: bytes, start: int) -> int:
    """A list of numbers holds no quote or brace, so it ends before the next one."""
    stop = data.find(b'"', start)
    stop = len(data) if stop < 0 else stop
    brace = data.find(b"}", start, stop)
    end = data.rfind(b"]", start, stop if brace < 0 else brace)
    if end < 0:
        raise ValueError("a list of numbers is cut short, or holds something else")
    return end


def _array(data: bytes, start: int, end: int) -> Task[Floats]:
    nested = data.find(b"[", start, end) >= 0
    parts: list[Floats] = []
    while start <= end:
        cut = data.find(b"]" if nested else b",", start + _BYTES_A_TURN, end)
        cut = data.find(b",", cut, end) if cut >= 0 else cut
        cut = end if cut < 0 else cut
        try:
            text = data[start : min(cut, start + 100 * _BYTES_A_TURN)]
            if len(text) < cut - start or text.translate(None, _NUMBER_BYTES):
                raise ValueError
            part = np.array(json.loads(b"[%b]" % text), dtype=np.float64)
            if parts and (not len(part) or part.shape[1:] != parts[0].shape[1:]):
                raise ValueError
        except (ValueError, OverflowError, RecursionError):
            raise ValueError("a list of numbers is uneven, or holds something else") from None
        parts.append(part)
        start = cut + 1
        yield cut / len(data)
    whole = np.empty((sum(map(len, parts)), *parts[0].shape[1:]), order="F")
    row = len(whole)
    while parts:
        part = parts.pop()
        whole[row - len(part) : row] = part
        row -= len(part)
        yield end / len(data)
    return whole
