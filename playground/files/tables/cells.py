"""What one cell says: a number in any usual spelling, a missing value, or text."""

import math
import re
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from playground.core.limits import MAX_MAGNITUDE
from playground.files.tables.missing import is_missing_number


class Spelling(IntEnum):
    PLAIN = 0  # 12, or a number that a workbook stores as one
    POINT = 1  # 1.5 and 1,020.5
    COMMA = 2  # 1,5 and 1.020,5
    EITHER_POINT = 3  # 1.020, which is 1020 where decimals follow a comma
    EITHER_COMMA = 4  # 1,020
    HUGE = 5
    MISSING = 6
    TEXT = 7


class ParsedCell(NamedTuple):
    value: float  # The mark of an EITHER spelling is read as a decimal mark.
    spelling: Spelling
    unit: str = ""

    @property
    def is_number(self) -> bool:
        return self.spelling <= Spelling.HUGE


class StoredNumber(str):
    """The text of a number that was never text, so that its value is not in doubt."""

    __slots__ = ()


class DeclaredMissing(str):
    """A cell that the user has declared to be missing."""

    __slots__ = ()


_MISSING = ParsedCell(math.nan, Spelling.MISSING)
_TEXT = ParsedCell(math.nan, Spelling.TEXT)

_TYPOGRAPHY = str.maketrans(
    "−–‑－＋．，％’\xa0\u202f\u2009", "----+.,%'   ", "\ufeff\u200b\u200e\u200f\0"
)
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?:(?P<currency>[A-Z]{0,2}[$€£¥₹₩₽]) ?(?P<late_sign>-?))?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.,])?)(?P<exponent>[eE][-+]?\d+)?"
    r" ?(?P<unit>[%‰$€£¥₹₩₽℃]|°[CF]?|[^\W\d_]{1,7}(?:/[^\W\d_]{1,4})?[²³]?)?"
)
_SPACED = re.compile(r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?")
# Each pattern with its spelling, its mark between thousands and its decimal mark.
_FORMS = tuple(
    (re.compile(pattern), spelling, group, mark)
    for pattern, spelling, group, mark in (
        (r"\d*\.\d*", Spelling.POINT, ",", "."),
        (r"\d+", Spelling.PLAIN, ",", "."),
        (r"\d*,\d+", Spelling.COMMA, ".", ","),
        (r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?", Spelling.POINT, ",", "."),
        (r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", Spelling.COMMA, ".", ","),
    )
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# A short cut for most cells of most files; the general way gives the same results.
_USUAL = re.compile(r"-?(?:([1-9]\d{0,2}\.\d{3})|(\d{1,20}\.\d{1,20})|\d{1,20})", re.ASCII)
_USUAL_SPELLINGS = (Spelling.PLAIN, Spelling.EITHER_POINT, Spelling.POINT)
_LONGEST_NUMBER = 400


def read_cell(cell: str) -> ParsedCell:
    if isinstance(cell, DeclaredMissing):
        return _MISSING
    if isinstance(cell, StoredNumber):
        return _sized(float(cell), Spelling.PLAIN, "")
    if usual := _USUAL.fullmatch(cell):
        return ParsedCell(float(cell), _USUAL_SPELLINGS[usual.lastindex or 0])
    text = (cell if cell.isascii() and "\0" not in cell else cell.translate(_TYPOGRAPHY)).strip()
    if len(text) > _LONGEST_NUMBER:
        return _TEXT
    in_brackets = text.startswith("(") and text.endswith(")")  # An accountant's minus sign.
    match = _NUMBER.fullmatch(text[1:-1] if in_brackets else text)
    if not match:
        if text.casefold().lstrip("+-") in ("inf", "infinity", "∞"):
            return ParsedCell(math.nan, Spelling.HUGE)
        return _MISSING if is_missing_number(text) else _TEXT

    sign, currency, late_sign, digits, exponent, unit = match.groups("")
    if (sign and late_sign) or (in_brackets and (sign or late_sign or unit.isalpha())):
        return _TEXT
    in_doubt = not exponent and _EITHER.fullmatch(digits)
    if _SPACED.fullmatch(digits):
        digits = digits.replace(" ", "").replace("'", "")
    for pattern, spelling, group, mark in _FORMS:
        if pattern.fullmatch(digits):
            minus = "-" if in_brackets else sign + late_sign
            value = float(minus + digits.replace(group, "").replace(mark, ".") + exponent)
            if in_doubt:
                spelling = Spelling.EITHER_POINT if mark == "." else Spelling.EITHER_COMMA
            return _sized(value, spelling, currency + unit)
    return _TEXT


def read_with_missing(cell: str, missing: Collection[str]) -> ParsedCell:
    """`read_cell`, with these spellings of a missing value in place of the usual ones."""
    text = cell.strip()
    if not text or text in missing:
        return _MISSING
    parsed = read_cell(cell)
    return _TEXT if parsed.spelling is Spelling.MISSING else parsed


def _sized(value: float, spelling: Spelling, unit: str) -> ParsedCell:
    if abs(value) > MAX_MAGNITUDE:
        return ParsedCell(math.nan, Spelling.HUGE, unit)
    return _MISSING if math.isnan(value) else ParsedCell(value, spelling, unit)


def is_bare_number(cell: str) -> bool:
    parsed = read_cell(cell)
    return parsed.is_number and not parsed.unit
