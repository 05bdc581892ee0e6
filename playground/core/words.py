"""Wording that every layer needs."""

import math


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def exact(value: float) -> str:
    """The shortest text that reads back as the same number; none for a missing one."""
    return "" if math.isnan(value) else repr(value + 0.0).removesuffix(".0")
