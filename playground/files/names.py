"""Finding the column or class that someone means, and quoting names in messages."""

import csv
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from playground.core.limits import BadInput

_UNIT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FILLER = re.compile(r"[\s._()\[\]]")


def squeezed(name: str) -> str:
    """`name` without case, spaces, dots, underscores and brackets; x₁ becomes x1."""
    return _FILLER.sub("", unicodedata.normalize("NFKC", name).casefold())


def bare(name: str) -> str:
    """`squeezed`, and without a unit in brackets."""
    return squeezed(_UNIT.sub("", name))


def find_column(wanted: int | str, names: Sequence[str]) -> int:
    """The index of a column given by its index, its name, or its number from 1 as text."""
    if isinstance(wanted, str):
        found = _find(wanted, names, "column")
        if found is not None:
            return found
        if not re.fullmatch(r"[0-9]{1,9}", wanted.strip()):
            raise BadInput(
                f"There is no column {quoted(wanted)}: choose from {quoted_list(names)}."
            )
        wanted = int(wanted) - 1
    if not 0 <= wanted < len(names):
        raise BadInput(f"There is no column {wanted + 1}: they run from 1 to {len(names)}.")
    return wanted


def find_class(wanted: str, names: Sequence[str]) -> int:
    found = _find(wanted, names, "class")
    if found is None:
        raise BadInput(f"There is no class {quoted(wanted)}: choose from {quoted_list(names)}.")
    return found


def with_class_names(options: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """A model's options, with each class that is given a weight spelled as in `names`."""
    if not isinstance(pairs := options.get("class_weight"), tuple):
        return dict(options)
    spelled = tuple((names[find_class(name, names)], weight) for name, weight in pairs)
    return {**options, "class_weight": spelled or None}


def find_sheet(wanted: str, names: Sequence[str]) -> str:
    """The name of a sheet given by its name, or by its number from 1."""
    found = _find(wanted, names, "sheet")
    numbers = {str(k + 1): k for k in range(len(names))}
    if found is None and wanted not in numbers:
        raise BadInput(f"There is no sheet {quoted(wanted)}: choose from {quoted_list(names)}.")
    return names[numbers[wanted] if found is None else found]


def _find(wanted: str, names: Sequence[str], noun: str) -> int | None:
    keys: tuple[Callable[[str], str], ...] = (str.strip, str.casefold, squeezed, bare)
    # Without its dot, 1.0 would be 10.
    for key in keys if any(map(str.isalpha, wanted)) else keys[:1]:
        found = [j for j, name in enumerate(names) if key(wanted) and key(name) == key(wanted)]
        if len(found) > 1:
            options = quoted_list([names[j] for j in found])
            raise BadInput(f"{quoted(wanted)} fits more than one {noun}: {options}.")
        if found:
            return found[0]
    return None


def split_list(text: str) -> list[str]:
    """A typed list with commas, in which an entry that has a comma stands in double quotes."""
    entries = next(csv.reader([" ".join(text.split())], skipinitialspace=True))
    return [entry.strip() for entry in entries]


def join_list(entries: Sequence[str]) -> str:
    """What `split_list` takes apart."""
    return ", ".join(
        '"' + entry.replace('"', '""') + '"' if "," in entry or '"' in entry else entry
        for entry in entries
    )


def quoted(text: str) -> str:
    """Someone's text, short and on one line."""
    line = "".join(c if c.isprintable() else " " for c in text[:200]).strip()
    return f'"{line}"' if len(line) <= 48 else f'"{line[:45]}..."'


def quoted_list(names: Sequence[str], most: int = 8) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest
