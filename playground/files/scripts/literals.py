"""Values as Python source, in which users' text stays text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import fill, indent

WIDTH = 92
_NUMBERS_A_PIECE = 2_000


def assignment(name: str, items: Iterable[object]) -> str:
    return _enclosed(f"{name} = [", [repr(item) for item in items], "]")


def mapping(name: str, items: Mapping[str, object]) -> str:
    return _enclosed(f"{name} = {{", [f"{key!r}: {value!r}" for key, value in items.items()], "}")


def packed(rows: Iterable[Sequence[float]]) -> Iterator[str]:
    """The inside of a list of long rows of numbers, in pieces, with many numbers to a line."""
    for row in rows:
        yield "    [\n"
        for start in range(0, len(row), _NUMBERS_A_PIECE):
            literals = [f"{n!r}," if n else "0," for n in row[start : start + _NUMBERS_A_PIECE]]
            yield (
                indent(fill(" ".join(literals), WIDTH - 8, break_on_hyphens=False), " " * 8) + "\n"
            )
        yield "    ],\n"


def in_triple_quotes(text: str) -> str:
    """What reads back as `text` inside a string that three double quotes end."""
    escaped = "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in text)
    return escaped.replace('""', '"\\"')


def _enclosed(opening: str, literals: list[str], closing: str) -> str:
    line = opening + ", ".join(literals) + closing
    if len(line) <= WIDTH:
        return line
    return "\n".join([opening, *(f"    {literal}," for literal in literals), closing])
