"""Text whose cells stand between commas, semicolons, tabs, bars or spaces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from playground.core.task import Task
from playground.files.tables.cells import read_cell
from playground.files.tables.first_rows import sentence_columns
from playground.files.tables.grid import Grid, Row
from playground.files.tables.header import find_table
from playground.files.tables.quoting import quotes_are_text, split_rows
from playground.files.tables.reading import SEPARATORS, Choices, TableError
from playground.files.tables.text import Text

_DECLARATION = re.compile(r'"?sep=(.)"?[,;]*\s*', re.IGNORECASE)
_SINGLE_QUOTED = re.compile(r"(?:^|[,;\t ])'[^']+'(?:[,;\t ]|$)")
_UNCUT = re.compile(r"[,;\t]\d|\d[,;\t]")
_QUOTED = re.compile(r'"[^"]*"')
_LISTED = re.compile(r"[^\W\d][,;] ?[^\W\d]")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class _Dialect:
    separator: str
    cell: str = ""  # Where a run of separators counts as one: the pattern of a cell.
    weight: float = 1.0


_ANY_SPACE = _Dialect(" ", r"[^ \t\n]+", 0.9)
# Of two that read a file equally well, the earlier wins.
_DIALECTS = (
    _Dialect("\t"),
    _Dialect(";"),
    _Dialect("|"),
    _Dialect(","),
    _Dialect("\t", r"\S[^\t\n]*", 0.95),
    _ANY_SPACE,
    _Dialect(" ", r"[^ \t\n]+(?: [^ \t\n]+)*", 0.9),
)


def read_delimited(text: Text, head: list[str], choices: Choices) -> Task[Grid]:
    single = not any('"' in line for line in head) and any(map(_SINGLE_QUOTED.search, head))
    quote = "'" if single else '"'
    declared = _DECLARATION.fullmatch(head[0]) if head else None
    if choices.separator:
        dialects = [d for d in _DIALECTS if d.separator == SEPARATORS[choices.separator]]
    else:
        dialects = [_Dialect(declared[1])] if declared and declared[1] != quote else [*_DIALECTS]
    scores = []
    for dialect in dialects:
        scores.append(max(_score(dialect, head, quote), _sentence_score(dialect, head)))
        yield 0.0
    dialect = dialects[scores.index(max(scores))]

    mark: str | None = quote
    if not dialect.cell and _sentence_score(dialect, head):
        mark = yield from _quote_among_sentences(text, head, dialect.separator, quote)
    rows = _rows(text.lines(), dialect, mark)
    if declared:
        next(rows, None)
    layout, body = yield from find_table(rows, choices, dialect.separator)
    return Grid(layout, body, text.progress, dialect.separator, exact_width=bool(dialect.cell))


def _quote_among_sentences(
    text: Text, head: list[str], separator: str, quote: str
) -> Task[str | None]:
    """None where quotation marks are part of the text, as they often are between tabs."""
    if all(quote in line for line in head):
        return quote
    if separator != "\t":
        return '"'  # A sentence may well have 'a word' in single ones.
    return None if (yield from quotes_are_text(text, separator, '"')) else '"'


def _cells(lines: Iterable[str], dialect: _Dialect, quote: str | None) -> list[list[str]]:
    """As far as they can be read."""
    rows = []
    with suppress(TableError):
        for row in _rows(lines, dialect, quote):
            rows.append(row.cells)
    return rows


def _sentence_score(dialect: _Dialect, head: list[str]) -> float:
    """Sentences have spaces, commas and line breaks of their own, and few numbers to go by."""
    if dialect.cell:
        return 0.0
    is_tab = dialect.separator == "\t"
    for quote in ('"', None) if is_tab else ('"',):
        rows = _cells(head, dialect, quote)
        rows = rows[len(rows) // 4 :]  # Titles come first.
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        if width < 2 or count < 0.9 * len(rows):
            continue
        # Beside the sentences stands a label, and not the other half of each sentence.
        sentences = sentence_columns(rows)
        others = [c for cells in rows for j, c in enumerate(cells[:20]) if j not in sentences]
        if sentences and others and sum(map(_cell_score, others)) >= 0:
            return 1.5 if is_tab else 0.3
    return 0.0


def _score(dialect: _Dialect, head: list[str], quote: str) -> float:
    """The right separator gives every row the same number of cells, and many of them numbers."""
    if not dialect.cell and all(dialect.separator not in _QUOTED.sub("", line) for line in head):
        return 0.0
    listed = sum(bool(_LISTED.search(_QUOTED.sub("x", line))) for line in head)
    if dialect == _ANY_SPACE and listed >= 0.9 * len(head):
        return 0.0
    lines = [line for line in head if _DIGIT.search(line)]
    lines = lines if 3 * len(lines) >= len(head) else head  # A table may have words alone.
    lines = lines[len(lines) // 4 :][-60:]  # Titles come first.
    rows = [cells for line in lines for cells in _cells([line], dialect, quote)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0.0
    width, count = widths.most_common(1)[0]
    split = widths.total() / len(rows)
    cells = [cell for cells in rows if len(cells) == width for cell in cells[:20] if cell.strip()]
    numbers = sum(map(_cell_score, cells)) / max(len(cells), 1)
    regular = count / len(rows)
    if dialect.separator in "\t;" and not dialect.cell and regular >= 0.9 and numbers > 0:
        return 2 + numbers  # Unlike commas and spaces, these are seldom there by chance.
    return dialect.weight * (3 * regular + split) / 4 * (0.1 + max(numbers, 0))


def _cell_score(cell: str) -> float:
    """How much a cell speaks for the separator that cut it out."""
    parsed = read_cell(cell)
    if parsed.is_number:
        return 0.5 if parsed.unit.isalpha() else 1.0
    return -0.5 if _UNCUT.search(cell) else 0.0


def _rows(lines: Iterable[str], dialect: _Dialect, quote: str | None) -> Iterator[Row]:
    if dialect.cell:
        return _aligned_rows(lines, dialect, quote or '"')
    return split_rows(lines, dialect.separator, quote)


def _aligned_rows(lines: Iterable[str], dialect: _Dialect, quote: str) -> Iterator[Row]:
    plain, with_quotes = _patterns(dialect.cell, quote)
    for number, line in enumerate(lines, 1):
        if quote in line:
            cells = [inside or cell for inside, cell in with_quotes.findall(line)]
        else:
            cells = plain.findall(line)
        if "".join(cells).strip():
            yield Row(number, cells)


@cache
def _patterns(cell: str, quote: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(cell), re.compile(rf"{quote}([^{quote}]*){quote}(?!\S)|({cell})")
