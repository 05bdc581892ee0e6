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


def parse_whole(text: str) -> int:
    digits = text.strip().replace(",", "").replace(" ", "")
    groups = text.strip().split(",")[1:]
    if not digits.isdecimal() or len(digits) > 18 or any(len(group) != 3 for group in groups):
        raise BadInput(f"“{text}” is not a whole number of zero or more.")
    return int(digits)


def parse_weights(text: str) -> tuple[float, ...]:
    """Numbers with commas, semicolons or spaces between them, such as (2, 1; 0)."""
    return tuple(map(parse_number, text.translate(str.maketrans("(),;", "    ")).split()))
