"""A column of the file, and whether it holds numbers, a category or text."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.columns import CategoryColumn, Role, SparseColumn, TextColumn
from playground.core.data.conversions import are_classes
from playground.core.data.sentences import SAMPLE, are_sentences
from playground.core.limits import MAX_CLASSES
from playground.core.task import Task
from playground.files.tables import decimals
from playground.files.tables.cells import Spelling, is_bare_number, read_cell
from playground.files.tables.classes import classes_of
from playground.files.tables.column_cells import ColumnCells
from playground.files.tables.grid import Layout
from playground.files.tables.missing import is_missing_label
from playground.files.tables.name_rules import TEXT_MARK, needs_mark
from playground.files.tables.reading import ColumnSummary, Kind, LeftOutAs, TableError

_ROLES = {None: Role.FEATURE, LeftOutAs.IDS: Role.ID, LeftOutAs.SPLIT: Role.SPLIT}
_ROLES |= {LeftOutAs.TEXT: Role.FEATURE, LeftOutAs.MANY: Role.FEATURE}
_RANK = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(\+|(or )?more)|\d+(st|nd|rd|th)")
_FEW_LEVELS = 5
_MOST_NUMBERED_LEVELS = 10


class ParsedColumn:
    def __init__(
        self, written: str, name: str, cells: ColumnCells, declared: Collection[str] | None
    ) -> None:
        self.written, self.name, self.cells, self.declared = written, name, cells, declared
        self.classes = classes_of(cells, declared or (), None)
        self.kind = self._kind()
        self.left_out_as: LeftOutAs | None = None
        self.values: Floats | None = None
        self.error: TableError | None = None  # Why its numbers cannot be used.
        self.note: str | None = None
        self.vectors: SparseColumn | None = None

    def _kind(self) -> Kind:
        cells, classes = self.cells, self.classes
        if classes and not classes.names and cells.counts[Spelling.MISSING] == len(cells):
            return Kind.NUMBER if self.written.startswith(TEXT_MARK) else Kind.EMPTY
        if not classes or not self.class_count:
            return Kind.NUMBER if cells.is_numeric else Kind.TEXT
        if self.declared is not None:
            return Kind.CATEGORY
        counts = dict(zip(classes.names, classes.counts, strict=True))
        numbers = [read_cell(name).value for name in counts if is_bare_number(name)]
        words = [name for name in counts if not is_bare_number(name)]
        # 0, 1, 2 and "3+" are levels, where 1.5 and "unknown" are measurements with a fault.
        are_codes = len(numbers) <= _MOST_NUMBERED_LEVELS and all(map(float.is_integer, numbers))
        ranks = [word for word in words if counts[word] > 1 and _RANK.fullmatch(word)]
        if cells.is_numeric and not (are_codes and words and ranks == words):
            return Kind.NUMBER
        levels, rows = len(counts), sum(classes.counts)
        recur = levels < rows and (levels <= _FEW_LEVELS or 2 * levels <= rows)
        return Kind.CATEGORY if recur and (are_codes or not cells.units) else Kind.TEXT

    def read_numbers(self, style: decimals.Style) -> None:
        try:
            values, self.note = decimals.column_values(self.cells, self.name, style)
        except TableError as error:
            self.error = error.with_traceback(None)
            return
        # A number that is declared missing, such as -999, is so in every spelling.
        for text in filter(is_bare_number, self.cells.missing or ()):
            code = read_cell(text)
            if code.spelling <= Spelling.COMMA and (found := values == code.value).any():
                values, self.cells.gaps[text] = np.where(found, np.nan, values), None
        self.values = values

    @property
    def class_count(self) -> int:
        """0 where the values are too many to be classes."""
        count = len(self.classes.names) if self.classes else 0
        return count if count <= MAX_CLASSES else 0

    @cached_property
    def first_texts(self) -> list[str]:
        return self.cells.first_texts()[:SAMPLE]

    @property
    def holds_sentences(self) -> bool:
        is_text = self.kind is Kind.TEXT and not self.error
        return is_text and are_sentences(self.name, self.first_texts)

    @property
    def holds_classes(self) -> bool:
        if self.kind is not Kind.NUMBER or not self.class_count:
            return self.kind is Kind.CATEGORY
        return are_classes(self.cells.numbers if self.values is None else self.values)

    @property
    def asks_about_case(self) -> bool:
        return self.kind is Kind.CATEGORY and self.classes is not None and not self.classes.case

    @property
    def gaps(self) -> list[str]:
        """The spellings that were taken as missing."""
        if self.kind is Kind.CATEGORY and self.classes:
            return list(self.classes.gaps)
        gaps = self.cells.gaps
        is_usual_text = self.kind is Kind.TEXT and self.cells.missing is None
        return list(filter(is_missing_label, gaps) if is_usual_text else gaps)

    @property
    def role(self) -> Role:
        return _ROLES.get(self.left_out_as, Role.IGNORED)

    def summary(self) -> ColumnSummary:
        missing = self.cells.counts[Spelling.MISSING]
        if self.kind is not Kind.NUMBER and self.classes:
            missing = len(self.cells) - sum(self.classes.counts)
        elif self.values is not None:
            missing = int(np.count_nonzero(np.isnan(self.values)))
        error = str(self.error) if self.error else None
        return ColumnSummary(
            self.name,
            self.kind,
            self.left_out_as,
            missing,
            error,
            self.class_count,
            self.holds_sentences,
        )

    def as_category(self, levels: Sequence[str] = ()) -> CategoryColumn:
        """`levels` are other names for its classes."""
        assert self.classes
        codes, names = self.classes.labels(self.cells), tuple(levels or self.classes.names)
        return CategoryColumn(self.name, codes, names, role=self.role)

    def as_text(self) -> Task[TextColumn]:
        texts, start = np.empty(len(self.cells), np.dtypes.StringDType()), 0
        gaps = self.gaps
        for batch in self.cells.texts():
            part = texts[start : (start := start + len(batch))]
            part[:] = np.strings.strip(batch)
            for gap in gaps:
                part[part == gap] = ""
            for row in np.flatnonzero(np.strings.startswith(part, TEXT_MARK)):
                part[row] = part[row][1:] if needs_mark(part[row][1:]) else part[row]
            yield 1.0
        return TextColumn.of(self.name, texts, self.role, str(self.error or ""))


def parse_columns(layout: Layout, columns: Sequence[ColumnCells]) -> Task[list[ParsedColumn]]:
    """Each under a name of its own."""
    parsed: dict[str, ParsedColumn] = {}
    for j, (written, cells) in enumerate(zip(layout.names, columns, strict=True)):
        name = written.removeprefix(TEXT_MARK) or f"column {j + 1}"
        while name in parsed:
            name += f" ({j + 1})"
        parsed[name] = column = ParsedColumn(written, name, cells, layout.declared.get(j))
        if j in layout.vectors:
            column.kind, column.classes, column.vectors = Kind.SPARSE, None, layout.vectors[j]
        yield 1.0
    return list(parsed.values())
