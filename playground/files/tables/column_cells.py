"""Collecting a column a batch at a time, compactly, before it is known what the column is."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, blocks
from playground.core.limits import MAX_MAGNITUDE
from playground.core.words import exact
from playground.files.tables.cells import Spelling, read_cell, read_with_missing

# Room for many spellings of each class.
_MOST_DISTINCT = 400
_TEXT = np.dtypes.StringDType()
_FIRST_TEXTS = 2_000
_COMMON_GAPS = dict.fromkeys(("", " ", "?", "NA", "N/A", "null"), "nan")


class Example(NamedTuple):
    row: int
    text: str


class ColumnCells:
    """Each cell as a number, and also as a code while the distinct cells are few."""

    def __init__(self, missing: tuple[str, ...] | None = None) -> None:
        self.missing = missing  # In place of the usual spellings.
        self.gaps: dict[str, None] = {}  # The spellings that were taken as missing, in order.
        self.values = array("d")
        self.spellings = array("b")
        self.counts = Counter[Spelling]()
        self.units = Counter[str]()
        self.examples: dict[Spelling | str, Example] = {}  # The first of each spelling and unit.
        self.codes = array("H")
        self.distinct: dict[str, int] = {}
        # The batches after the last code: their text, or their rows if they are plain numbers.
        self.uncoded: list[NDArray[Any] | slice] = []

    def __len__(self) -> int:
        return len(self.values)

    def extend(self, cells: Sequence[str], rows: Sequence[int]) -> None:
        start, is_plain = len(self), self._extend_as_before(cells)
        if not is_plain:
            self._extend_by_cell(cells, rows)
        if not self.uncoded:
            new = [cell for cell in dict.fromkeys(cells) if cell not in self.distinct]
            if len(self.distinct) + len(new) <= _MOST_DISTINCT:
                self.distinct.update(zip(new, count(len(self.distinct))))
                self.codes.extend(map(self.distinct.__getitem__, cells))
                return
        self.uncoded.append(slice(start, len(self)) if is_plain else np.array(cells, _TEXT))

    def texts(self) -> Iterator[NDArray[Any]]:
        """The cells, a batch at a time."""
        distinct, codes = np.array(list(self.distinct), _TEXT), np.frombuffer(self.codes, np.uint16)
        yield from (distinct[codes[rows]] for rows in blocks(len(codes), 1, 10 * _FIRST_TEXTS))
        for batch in self.uncoded:
            if isinstance(batch, slice):
                batch = np.array([*map(exact, self.numbers[batch].tolist())], _TEXT)
            yield batch

    def first_texts(self) -> list[str]:
        """Those that are not missing."""
        texts = (text.strip() for batch in self.texts() for text in batch[:_FIRST_TEXTS].tolist())
        return [text for text in islice(texts, _FIRST_TEXTS) if text and text not in self.gaps]

    def release(self) -> None:
        """Free the memory of the cells, once they have been copied."""
        self.values, self.spellings, self.uncoded = array("d"), array("b"), []

    def _extend_by_cell(self, cells: Sequence[str], rows: Sequence[int]) -> None:
        missing = self.missing
        read = read_cell if missing is None else partial(read_with_missing, missing=missing)
        repeats = Counter(cells)
        values, spellings, units = zip(*map(read, repeats), strict=True)
        self._note_gaps(compress(repeats, map(Spelling.MISSING.__eq__, spellings)))
        codes = np.fromiter(map(dict(zip(repeats, count())).__getitem__, cells), np.intp)
        self.values.frombytes(np.array(values)[codes].tobytes())
        self.spellings.frombytes(np.array(spellings, "b")[codes].tobytes())
        kinds: dict[tuple[Spelling, str], list[str]] = {}
        for cell, kind in zip(repeats, zip(spellings, units, strict=True), strict=True):
            kinds.setdefault(kind, []).append(cell)
        for (spelling, unit), alike in kinds.items():
            example = Example(rows[cells.index(alike[0])], alike[0])
            n = sum(map(repeats.__getitem__, alike))
            self.counts[spelling] += n
            self.examples.setdefault(spelling, example)
            if spelling <= Spelling.HUGE:
                self.units[unit] += n
                self.examples.setdefault(unit, example)

    def _extend_as_before(self, cells: Sequence[str]) -> bool:
        """The fast way, for a batch of plain numbers in a spelling that the column has shown."""
        if "" not in self.examples:
            return False
        joined = "".join(cells)
        point, comma = "." in joined, "," in joined
        spelling = Spelling.POINT if point else Spelling.COMMA if comma else Spelling.PLAIN
        if (point and comma) or "_" in joined or (spelling and spelling not in self.examples):
            return False
        texts = [cell.replace(",", ".") for cell in cells] if comma else cells
        has_gaps = self.counts[Spelling.MISSING]  # The first one sends its batch the slow way.
        try:
            known = map(_COMMON_GAPS.get, texts, texts) if has_gaps else texts
            values = np.fromiter(map(float, known), np.float64, len(texts))
        except ValueError:
            return False
        if np.any(np.abs(values) > MAX_MAGNITUDE):
            return False
        gaps = np.isnan(values)
        missing = int(np.count_nonzero(gaps))
        if self.missing is not None and (
            missing or not set(self.missing).isdisjoint(map(str.strip, cells))
        ):
            return False
        self._note_gaps(cells[i] for i in np.flatnonzero(gaps).tolist())
        self.values.frombytes(values.tobytes())
        self.spellings.frombytes(np.where(gaps, Spelling.MISSING, spelling).astype("b").tobytes())
        self.counts.update({spelling: len(cells) - missing, Spelling.MISSING: missing})
        self.units[""] += len(cells) - missing
        return True

    def _note_gaps(self, cells: Iterable[str]) -> None:
        self.gaps.update(dict.fromkeys(filter(None, map(str.strip, cells))))

    @property
    def numbers(self) -> Floats:
        return np.frombuffer(self.values, dtype=np.float64)

    @property
    def unit(self) -> str:
        """The unit that most of the numbers are written with."""
        return self.units.most_common(1)[0][0] if self.units else ""

    @property
    def non_numbers(self) -> int:
        """The cells that are neither missing nor a number in that unit."""
        return self.counts[Spelling.TEXT] + self.units.total() - self.units[self.unit]

    @property
    def first_non_number(self) -> Example | None:
        usual = self.unit
        kinds: list[Spelling | str] = [Spelling.TEXT, *(u for u in self.units if u != usual)]
        return min((self.examples[kind] for kind in kinds if kind in self.examples), default=None)

    @property
    def is_numeric(self) -> bool:
        """Nearly all numbers, so that the rest are typos."""
        numbers = self.units[self.unit]
        return numbers > 0 and self.non_numbers <= max(numbers // 4, min(numbers, 3))

    @property
    def is_mixed(self) -> bool:
        """Bare numbers in a third of its cells or more, and something else in others."""
        return 0 < self.non_numbers <= 2 * self.units[""]
