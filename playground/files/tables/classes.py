"""A column read as classes, or as the levels of a category."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Ints
from playground.core.data.columns import NO_CODE
from playground.core.limits import MAX_CLASSES
from playground.files.tables.cells import Spelling, is_bare_number, read_cell
from playground.files.tables.column_cells import ColumnCells
from playground.files.tables.letter_case import case_variants, evident_case
from playground.files.tables.missing import is_missing_label
from playground.files.tables.name_rules import TEXT_MARK, class_of, needs_mark, tidy

_MOST_COUNTED = 3 * MAX_CLASSES  # Each class in lower case, in upper case and capitalized.
_NUMBER_IN_NAME = re.compile(r"((?:(?<!\S)-)?\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]  # Sorted: numbers by value, then text.
    counts: tuple[int, ...]
    lookup: Ints  # The class of each of the column's distinct cells, or NO_CODE.
    merged: tuple[str, ...]  # Two spellings of one class, if there are any.
    gaps: Counter[str]  # The spellings that were taken as missing, with their rows.
    case_variants: tuple[str, ...]  # Names that differ only in case, if there are any…
    case: str | None  # …and what was done with them. None where the user must say.

    def labels(self, cells: ColumnCells) -> Ints:
        return self.lookup[np.frombuffer(cells.codes, dtype=np.uint16)]


def classes_of(cells: ColumnCells, declared: Collection[str], case: str | None) -> Classes | None:
    """None where they are far too many. `declared` are the values that the format lists."""
    if cells.uncoded:
        return None
    texts = [tidy(cell) for cell in cells.distinct]
    counts = np.bincount(np.frombuffer(cells.codes, dtype=np.uint16)).tolist()
    literal = {text: text for text in declared if not is_bare_number(text)} | _marked(texts)
    found, rows, gaps = [], Counter[str](), Counter[str]()
    for text, entry, count in zip(texts, _entries(cells, texts, literal), counts, strict=True):
        found.append(entry)
        if entry:
            rows[entry[0]] += count
        elif text:
            gaps[text] += count
        if len(rows) > _MOST_COUNTED:
            return None

    case = case or ("keep" if case_variants(literal.values()) else evident_case(rows))
    # An open question must not hide the column from the search for a label.
    if case == "merge" or (case is None and len(rows) > MAX_CLASSES):
        found = [entry and (entry[0].casefold(), entry[1]) for entry in found]
    spellings: dict[str, Counter[str]] = {}
    for entry, count in zip(found, counts, strict=True):
        if entry:
            spellings.setdefault(entry[0], Counter())[entry[1]] += count
    names = {key: seen.most_common(1)[0][0] for key, seen in spellings.items()}
    keys = sorted(names, key=lambda key: _order(names[key]))
    index = {key: k for k, key in enumerate(keys)}
    return Classes(
        names=tuple(names[key] for key in keys),
        counts=tuple(spellings[key].total() for key in keys),
        lookup=np.array([index[c[0]] if c else NO_CODE for c in found], dtype=np.int16),
        merged=next((tuple(seen)[:2] for seen in spellings.values() if len(seen) > 1), ()),
        gaps=gaps,
        case_variants=tuple(
            sorted(min(case_variants(rows), key=lambda group: len(group[0]), default=[]))
        ),
        case=case,
    )


def _marked(texts: Sequence[str]) -> dict[str, str]:
    """The cells whose apostrophe is a mark, with their names. In 't Hooft it is none."""
    names = [text[1:] for text in texts if text.startswith(TEXT_MARK)]
    paired = {name for group in case_variants(names) for name in group}
    return {TEXT_MARK + name: name for name in names if name in paired or needs_mark(name)}


def _entries(
    cells: ColumnCells, texts: Sequence[str], literal: dict[str, str]
) -> Iterator[tuple[str, str] | None]:
    """The key and the name of each distinct cell; None for a missing label."""
    # Among numbers, a dash or a dot is a gap.
    among_numbers = (
        not cells.non_numbers and not cells.unit and sum(map(is_bare_number, texts)) >= 2
    )
    for text in texts:
        entry = (literal[text], literal[text]) if text in literal else class_of(text)
        if cells.missing is not None:
            is_gap = text in cells.missing or entry[0] in cells.missing
        elif text in literal:
            is_gap = False
        else:
            is_gap = is_missing_label(text) or (among_numbers and not is_bare_number(text))
        yield None if is_gap or not entry[1] else entry


def find_level(text: str, levels: Sequence[str], case_counts: bool = False) -> int | None:
    """The one level that `text` spells, by the closest likeness that any level has."""
    text = tidy(text)
    for written in (text, text.removeprefix(TEXT_MARK)):
        for key in (str, _key_of) if case_counts else (str, _key_of, _folded_key_of):
            if found := [k for k, level in enumerate(levels) if key(level) == key(written)]:
                return found[0] if len(found) == 1 else None
    return None


def _key_of(text: str) -> str:
    return repr(read_cell(text).value) if is_bare_number(text) else class_of(text)[0]


def _folded_key_of(text: str) -> str:
    return _key_of(text).casefold()


def renamed(names: Sequence[str], given: Sequence[str]) -> Sequence[str]:
    """The labels 0, 1, … under the names that the file gives them, where it names them all."""
    known = {str(k): name for k, name in enumerate(given)}
    fits = set(names) <= known.keys() and len(set(given)) == len(given)
    return [known[name] for name in names] if fits else names


def _order(name: str) -> tuple[bool, float, list[str | float], str]:
    """Numbers count by value inside a name too: "stage 2" comes before "stage 10"."""
    parsed = read_cell(name)
    is_number = parsed.spelling < Spelling.HUGE and not parsed.unit
    parts = _NUMBER_IN_NAME.split(name.casefold().replace("−", "-"))
    natural = [float(part) if k % 2 else part for k, part in enumerate(parts)]
    return not is_number, parsed.value if is_number else 0.0, natural, name
