"""Orange's headers: names, types and flags on three rows, or flags before a name as in cD#iris."""

import re
from collections.abc import Sequence

from playground.files.tables.cells import is_bare_number, read_cell
from playground.files.tables.first_rows import filled
from playground.files.tables.grid import Layout, Row
from playground.files.tables.name_rules import TEXT_MARK, tidy

_NUMBER_TYPES = {"c", "continuous", "numeric"}
_OTHER_TYPES = {"d", "discrete", "categorical"}
_UNUSED_TYPES = {"s", "string", "text", "t", "time"}
_LABEL_FLAGS = {"c", "class"}
_UNUSED_FLAGS = {"m", "meta", "i", "ignore", "w", "weight"}
_MOST_TITLE_ROWS = 8
FLAGGED_NAME = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(.+)")


def read_header(rows: Sequence[Row]) -> tuple[Layout, int] | None:
    """The layout and the index of the first data row, if an Orange table starts near the top."""
    for top in range(min(len(rows) - 2, _MOST_TITLE_ROWS)):
        names, types, flags = ([tidy(cell) for cell in row.cells] for row in rows[top : top + 3])
        if any(map(is_bare_number, types)) and len(filled(types)) == len(names):
            break
        if found := _layout(names, types, flags):
            return found[0], top + found[1]
    return None


def _layout(names: list[str], types: list[str], flags: list[str]) -> tuple[Layout, int] | None:
    known = _NUMBER_TYPES | _OTHER_TYPES | _UNUSED_TYPES
    # A type may also be the list of a column's values.
    typed = sum(kind in known or " " in kind for kind in types)
    if 2 * typed <= len(names) or any(read_cell(kind).is_number for kind in types):
        return None
    words = [{word for word in cell.split() if "=" not in word} for cell in flags]
    others = sum(not cell <= _LABEL_FLAGS | _UNUSED_FLAGS for cell in words)
    has_flags = 2 * others < len(words) and not any(map(is_bare_number, flags))
    has_flags &= not others or any("class" in cell for cell in words)
    if not set(types) & (_NUMBER_TYPES | _OTHER_TYPES if has_flags else _NUMBER_TYPES):
        return None
    if 2 * len(filled(names)) <= len(types):
        return None
    words = words[: len(names)] if has_flags else []
    label = next((j for j, cell in enumerate(words) if cell & _LABEL_FLAGS), None)
    ignored = {j for j, cell in enumerate(words) if cell & (_LABEL_FLAGS | _UNUSED_FLAGS)}
    ignored |= {j for j, kind in enumerate(types) if kind in _UNUSED_TYPES}
    declared: dict[int, list[str]] = {j: [] for j, t in enumerate(types) if t in _OTHER_TYPES}
    declared |= {j: kind.split() for j, kind in enumerate(types) if " " in kind}
    layout = Layout(names, label=label, ignored=frozenset(ignored), declared=declared)
    layout.label_is_number = (
        label is not None and label < len(types) and types[label] in _NUMBER_TYPES
    )
    return layout, 2 + has_flags


def _has_flags(names: list[str]) -> bool:
    """C#4 is a note and c#_hours a count: one letter and a # are too little to go by."""
    matches = filter(None, map(FLAGGED_NAME.fullmatch, names))
    flags = [match[1] for match in matches if match[2][0].isalpha() or match[2][0] == TEXT_MARK]
    return (
        any(len(flag) == 2 for flag in flags)
        or len(flags) == len(names)
        or (flags.count("c") == 1 and len(flags) > 1)
    )


def read_flags_in_names(layout: Layout) -> None:
    if not _has_flags(layout.names):
        return
    for j, name in enumerate(layout.names):
        if match := FLAGGED_NAME.fullmatch(name):
            flags, layout.names[j] = match.groups()
            if "c" in flags and layout.label is None:
                layout.label, layout.label_is_number = j, "C" in flags
            if "D" in flags:
                layout.declared[j] = []
            if set(flags) & set("cmiST"):
                layout.ignored |= {j}
