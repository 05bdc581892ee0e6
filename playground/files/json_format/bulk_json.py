"""Strict JSON with long lists of numbers and texts, written and read a stretch at a time.

One call to the json module would hold the interpreter for seconds at a million rows.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints
from playground.core.task import Task

_NUMBERS_A_TURN = 4_000
_TEXTS_A_TURN = 1_000
_BYTES_A_TURN = 60_000
_MOST_OTHER_BYTES = 32 * 2**20
# Before Python 3.11.5, a possessive repeat of a group can match wrongly. An atomic group is safe.
_LETTERS = rb'[^"\\]*+(?>(?:\\.[^"\\]*+)*)'
_STRING = re.compile(rb'"(%b)"(\s*:\s*\[)?' % _LETTERS)
_TEXT = rb'\s*+(?:"%b"|null)\s*+' % _LETTERS
_SOME_TEXTS = re.compile(rb"(?:%b,){%d}" % (_TEXT, _TEXTS_A_TURN))
_LAST_TEXTS = re.compile(rb"(?:(?>(?:%b,)*)%b|\s*)\]" % (_TEXT, _TEXT))
_NUMBER_BYTES = b"0123456789+-.eEnul,[] \t\r\n"


@dataclass(frozen=True)
class Texts:
    """The list of `texts[places]` for `write`, with "" at a negative place."""

    texts: NDArray[Any]
    places: Ints

    def __len__(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class Parts:
    """A list of `count` numbers for `write`, which is never in memory as a whole."""

    arrays: Iterable[NDArray[Any]]
    count: int

    def __len__(self) -> int:
        return self.count


_Bulk = NDArray[Any] | Texts | Parts


def write(document: Any, file: BinaryIO) -> Task[None]:
    """NumPy arrays of one dimension become lists, with null for NaN."""
    pieces = list(_pieces(document, ""))
    total = sum(len(piece) for piece in pieces if not isinstance(piece, str))
    done = 0
    for piece in pieces:
        if isinstance(piece, str):
            # Half of a surrogate pair, which a file name can hold, becomes its JSON escape.
            file.write(piece.encode(errors="backslashreplace"))
            continue
        step = _TEXTS_A_TURN if isinstance(piece, Texts) else _NUMBERS_A_TURN
        file.write(b"[")
        lead = ""
        for part in piece.arrays if isinstance(piece, Parts) else [piece]:
            for start in range(0, len(part), step):
                file.write((lead + _items(part, start, start + step)).encode())
                lead = ",\n"
                yield (done + start) / total
            done += len(part)
        file.write(b"]")
    file.write(b"\n")


def _items(piece: NDArray[Any] | Texts, start: int, stop: int) -> str:
    if isinstance(piece, Texts):
        texts = ["" if k < 0 else piece.texts[k] for k in piece.places[start:stop].tolist()]
        return json.dumps(texts, ensure_ascii=False, separators=(",", ":"))[1:-1]
    text = json.dumps(piece[start:stop].tolist(), separators=(",", ":"))
    return text[1:-1].replace("NaN", "null")


def _pieces(value: Any, indent: str) -> Iterator[str | _Bulk]:
    inner = indent + "  "
    if isinstance(value, np.ndarray | Texts | Parts):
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


def read(data: bytes, number_keys: Collection[str], text_keys: Collection[str]) -> Task[Any]:
    """Parse JSON of any layout; lists under these keys become arrays. Damage is a ValueError."""
    rest: list[bytes] = []
    arrays: list[NDArray[Any]] = []
    copied = at = bulk = 0
    while (at := data.find(b'"', at)) >= 0:
        match = _STRING.match(data, at, at + _MOST_OTHER_BYTES)
        if not match or at - bulk > _MOST_OTHER_BYTES:
            raise ValueError("it is not complete JSON")
        at = match.end()
        key = match[1].decode(errors="replace") if match[2] else None
        if key in number_keys or key in text_keys:
            array, end = yield from (_texts if key in text_keys else _numbers)(data, at)
            arrays.append(array)
            # NaN is not JSON, which leaves it free to stand for the array.
            rest += [data[copied : at - 1], b"NaN"]
            bulk += end - at
            copied = at = end + 1
        yield at / len(data)
    if len(data) - bulk > _MOST_OTHER_BYTES:
        raise ValueError("it is not complete JSON")
    rest.append(data[copied:])

    def next_array(constant: str) -> NDArray[Any]:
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


def _numbers(data: bytes, start: int) -> Task[tuple[Floats, int]]:
    """The list that opens before `start`, with NaN for null, and the place of its last bracket."""
    end = _closing_bracket(data, start)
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
    return whole, end


def _texts(data: bytes, start: int) -> Task[tuple[NDArray[Any], int]]:
    """The list that opens before `start`, with "" for null, and the place of its last bracket."""
    cuts = [start]
    while stretch := _SOME_TEXTS.match(data, cuts[-1]):
        cuts.append(stretch.end())
        yield start / len(data)
    try:
        last = _LAST_TEXTS.match(data, cuts[-1])
        tail = _parsed_texts(last[0][:-1]) if last else []
        if not last or (len(cuts) > 1 and not tail):
            raise ValueError
        count = (len(cuts) - 1) * _TEXTS_A_TURN
        whole = np.empty(count + len(tail), dtype=np.dtypes.StringDType())
        for k, (begin, end) in enumerate(pairwise(cuts)):
            whole[k * _TEXTS_A_TURN : (k + 1) * _TEXTS_A_TURN] = _parsed_texts(
                data[begin : end - 1]
            )
            yield end / len(data)
        whole[count:] = tail
    except ValueError:
        raise ValueError("a list of texts is cut short, or holds something else") from None
    return whole, last.end() - 1


def _parsed_texts(items: bytes) -> list[str]:
    return [text or "" for text in json.loads(f"[{items.decode()}]")]
