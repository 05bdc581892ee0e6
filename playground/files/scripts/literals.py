"""Values as Python source, in which users' text stays text."""

from collections.abc import Iterable, Mapping

WIDTH = 92


def assignment(name: str, items: Iterable[object]) -> str:
    return _enclosed(f"{name} = [", [repr(item) for item in items], "]")


def mapping(name: str, items: Mapping[str, object]) -> str:
    return _enclosed(f"{name} = {{", [f"{key!r}: {value!r}" for key, value in items.items()], "}")


def in_triple_quotes(text: str) -> str:
    """What reads back as `text` inside a string that three double quotes end."""
    escaped = "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in text)
    return escaped.replace('""', '"\\"')


def _enclosed(opening: str, literals: list[str], closing: str) -> str:
    line = opening + ", ".join(literals) + closing
    if len(line) <= WIDTH:
        return line
    return "\n".join([opening, *(f"    {literal}," for literal in literals), closing])
