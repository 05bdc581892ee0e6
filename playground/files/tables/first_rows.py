"""What the first rows of a table have in common, and so which of them are not data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from statistics import median_low

from playground.core.data.sentences import are_sentences
from playground.files.tables.cells import ParsedCell, Spelling, is_bare_number, read_cell
from playground.files.tables.grid import Row
from playground.files.tables.name_rules import id_rank, label_rank

_STARTS_AS_NUMBER = re.compile(r"\s*[-+]?[.,]?\d")
_YEARS = range(1900, 2101)


def filled(cells: Sequence[str]) -> list[int]:
    return [j for j, cell in enumerate(cells) if cell.strip()]


def starts_as_number(cell: str) -> bool:
    return bool(_STARTS_AS_NUMBER.match(cell))


def sentence_columns(rows: Sequence[Sequence[str]], names: Sequence[str] = ()) -> frozenset[int]:
    """Those with sentences that mostly differ, unlike the answers that a survey offers."""
    found = set()
    for j, cells in enumerate(zip_longest(*rows, fillvalue="")):
        texts = [text for cell in cells if (text := cell.strip()) and not is_bare_number(text)]
        varied = 2 * len(texts) > len(rows) and 2 * len(set(texts)) > len(texts)
        if varied and are_sentences(names[j] if j < len(names) else "", texts):
            found.add(j)
    return frozenset(found)


class FirstRows:
    def __init__(self, rows: Sequence[tuple[Row, list[ParsedCell]]]) -> None:
        """`rows` are those that hold a number; there is at least one."""
        late = rows[len(rows) // 3 :]  # Titles come first.
        weights = Counter[int]()
        for row, _ in late:
            weights[len(row.cells)] += len(filled(row.cells))
        self.width = max(weights, key=weights.__getitem__)
        body = [(row.cells, found) for row, found in late if len(row.cells) == self.width]
        self.used = {j for cells, _ in body for j in filled(cells)}
        self._usually_filled = median_low(len(filled(cells)) for cells, _ in body)
        self._sentences = sentence_columns([cells for cells, _ in body])
        self._units: dict[int, str] = {}  # The numeric columns.
        self._values: dict[int, list[float]] = {}
        for j in self.used:
            numbers = [found[j] for _, found in body if found[j].is_number]
            if len(numbers) >= max(sum(f[j].spelling is Spelling.TEXT for _, f in body), 1):
                self._units[j] = Counter(n.unit for n in numbers).most_common(1)[0][0]
                self._values[j] = [n.value for n in numbers]
        self._words = {
            j: Counter(_key(row.cells[j]) for row, _ in rows if j < len(row.cells))
            for j in self.used - self._units.keys()
        }

    @property
    def numeric(self) -> list[int]:
        return sorted(self._units)

    def is_wide(self, cells: Sequence[str]) -> bool:
        return 2 * len(filled(cells)) > len(self.used) or (
            len(cells) == self.width == len(self.used) and len(filled(cells)) == self.width - 1
        )

    def is_data(self, cells: Sequence[str], below_header: bool) -> bool:
        numeric = [(cells[j], unit) for j, unit in self._units.items() if j < len(cells)]
        parsed_cells = [(read_cell(cell), unit) for cell, unit in numeric]
        fits = sum(r.is_number and r.unit == unit for r, unit in parsed_cells)
        non_numbers = sum(r.spelling is not Spelling.MISSING for r, _ in parsed_cells) - fits
        if fits >= max(non_numbers, 1):
            return True
        # The last column may be named "spam" and also hold the word, so that alone is no proof.
        mistyped = any(starts_as_number(cell) for cell, _ in numeric)
        known = self._known_words(cells)
        return known > 0 and (
            below_header or mistyped or not non_numbers or known > 2 * non_numbers
        )

    def is_detail(self, cells: Sequence[str]) -> bool:
        """A line above the table that happens to hold a number, such as "Samples:, 150"."""
        present = filled(cells)
        if self._known_words(cells):
            return False
        if not self.is_wide(cells) and (len(cells) != self.width or len(present) == 1):
            return True
        if len(present) == self.width and present[0] in self._sentences:
            return False
        first = cells[present[0]]
        return (
            read_cell(first).spelling is Spelling.TEXT
            and not starts_as_number(first)
            and (
                len(present) < self._usually_filled
                or len(cells) != self.width
                or present[0] in self._units
                or first.strip().endswith(":")
            )
        )

    def is_header_of_numbers(self, cells: Sequence[str]) -> bool:
        """Column names such as 0, 1, 2 or 2019, 2020, class."""
        if len(cells) != self.width or self._known_words(cells):
            return False
        parsed_cells = {j: read_cell(cells[j]) for j in filled(cells)}
        numbers = {j: r.value for j, r in parsed_cells.items() if r.is_number}
        words = {j for j, r in parsed_cells.items() if r.spelling is Spelling.TEXT}
        if any(label_rank(cells[j]) == 2 or id_rank(cells[j]) == 2 for j in words):
            return True
        names = list(numbers.values())
        if len(names) < 2 or names != sorted(set(names)):
            return False
        is_no_class = any(j in self._words and self._all_others_recur(j) for j in words)
        if is_no_class and any(label_rank(cells[j]) for j in words):
            return True
        below = [value for j in numbers for value in self._values.get(j, ())]
        if all(name in _YEARS for name in names):
            return 4 * sum(_YEARS.start <= value < _YEARS.stop for value in below) < len(below)
        counts_up = len(names) + is_no_class >= 3 and names == list(range(len(names)))
        is_scale = len(names) >= 3 and len({b - a for a, b in pairwise(names)}) == 1
        unlike = all(map(float.is_integer, names)) and not all(map(float.is_integer, below))
        return unlike and (counts_up or (is_scale and is_no_class))

    def _known_words(self, cells: Sequence[str]) -> int:
        # A row with a number in it was itself counted.
        itself = any(read_cell(cell).is_number for cell in cells)
        return sum(
            words[_key(cells[j])] > itself and read_cell(cells[j]).spelling is Spelling.TEXT
            for j, words in self._words.items()
            if j < len(cells)
        )

    def _all_others_recur(self, column: int) -> bool:
        counts = list(self._words[column].values())
        return counts.count(1) == 1 and len(counts) >= 3


def _key(cell: str) -> str:
    return cell.strip().casefold()
