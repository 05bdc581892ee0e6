"""Numbers as they stand in a text field, and as they are typed into one."""

import math
from collections.abc import Sequence

from playground.core.limits import BadInput


def typed(value: float) -> str:
    """A value as it stands in a text field."""
    return f"{value + 0.0:.12g}"


def typed_weights(weights: Sequence[float]) -> str:
    """Short, but with more digits the more b outweighs w, since w·x and b then cancel."""
    largest = max(map(abs, weights[:-1]), default=0)
    excess = math.log10(max(abs(weights[-1]), largest)) - math.log10(largest) if largest else 0
    return ", ".join(f"{w + 0.0:.{4 + min(int(excess), 13)}g}" for w in weights)


def parse_number(text: str) -> float:
    cleaned = text.strip().replace("−", "-")
    whole, comma, rest = cleaned.partition(",")
    if comma and len(rest) == 3 and whole.lstrip("+-0"):
        raise BadInput(f"{text} could be read in two ways: leave out the comma, or use a point.")
    try:
        value = float(cleaned.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise BadInput(f"“{text}” is not a number.")
    return value


def parse_share(text: str) -> float:
    """Such as 0.2 or 20%."""
    number = text.strip().removesuffix("%")
    return parse_number(text) if number == text.strip() else parse_number(number) / 100


def parse_ratio(text: str) -> float:
    """Such as 9, 9 : 1 or 90:10."""
    first, colon, second = text.partition(":")
    if colon and parse_number(second) <= 0:
        raise BadInput(f"“{text}” is no ratio: both of its numbers must be above 0.")
    return parse_number(first) / (parse_number(second) if colon else 1)


def parse_whole(text: str) -> int:
    digits = text.strip().replace(",", "").replace(" ", "")
    groups = text.strip().split(",")[1:]
    if not digits.isdecimal() or len(digits) > 18 or any(len(group) != 3 for group in groups):
        raise BadInput(f"“{text}” is not a whole number of zero or more.")
    return int(digits)


def parse_weights(text: str) -> tuple[float, ...]:
    """Numbers with commas, semicolons or spaces between them, such as (2, 1; 0)."""
    return tuple(map(parse_number, text.translate(str.maketrans("(),;", "    ")).split()))
