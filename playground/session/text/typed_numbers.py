"""Numbers as they stand in a text field, and as they are typed into one."""

import math
import re
from collections.abc import Callable, Sequence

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
    if comma and len(rest) == 3 and rest.isdecimal() and whole.lstrip("+-0"):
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
    """Such as (2, 1; 0), 2,1,0 or 0,5; 2; 1.

    A comma with no space after it is a decimal comma, unless nothing else separates the numbers.
    """
    fields = _fields(text)
    if len(fields) == 1:
        fields = fields[0].replace(",", " ").split()
    for field in fields:
        if "," in field and not re.fullmatch(r"[-−+]?\d+,\d+([eE][-−+]?\d+)?", field):
            raise BadInput(
                f"The commas in “{field}” could be decimal commas or separate numbers: "
                "put semicolons between all the numbers, as in 0,5; 2; 1."
            )
    return tuple(map(parse_number, fields))


def take_weights(text: str, take: Callable[[tuple[float, ...]], object]) -> None:
    """If `take` refuses them, the message says how their commas were read."""
    weights = parse_weights(text)
    try:
        take(weights)
    except BadInput as error:
        if type(error) is not BadInput or not re.search(r"\d,\d", text):
            raise
        raise BadInput(
            f"{error} The commas were read as in {'; '.join(map(typed, weights))}: "
            "put semicolons between all the numbers."
        ) from None


def _fields(text: str) -> list[str]:
    spaced = re.sub(r"[();]", " ", text)
    return re.sub(r",(?=\s|$)", " ", spaced).split()
