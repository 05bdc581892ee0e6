"""Finding the column names and the first data row among titles, details and units."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import mode

from playground.core.limits import MAX_FEATURES, BadInput
from playground.core.task import Task
from playground.core.words import counted
from playground.files.names import quoted
from playground.files.tables import orange
from playground.files.tables.cells import DeclaredMissing, ParsedCell, is_bare_number, read_cell
from playground.files.tables.first_rows import FirstRows, filled, sentence_columns, starts_as_number
from playground.files.tables.grid import Layout, Row
from playground.files.tables.missing import is_missing_number
from playground.files.tables.name_rules import label_rank, tidy
from playground.files.tables.reading import Choices, NoTable, TableError

_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 4_000
_FEWEST_SAMPLE_ROWS = 12
_FEWEST_WORD_ROWS = 8
_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°²³^$€£].*|in \w+|[kcmµμnd]?(m|g|s|l|L|V|A|W|J|N|Pa|Hz|mol)"
    r"|in|ft|lbs?|oz|h|min|sec|years?|days?|units?|count|deg|ppm|mmHg|bpm|USD|EUR|K|C|:?-+:?"
)
# Comments may be many, and say nothing about the shape of the table.
_COMMENT = re.compile(r"\s*(#(?![\w/¡¿])|%(?!\w)|//|```)")


def is_comment(cells: Sequence[str]) -> bool:
    return bool(_COMMENT.match(cells[0]))


def find_table(
    rows: Iterator[Row], choices: Choices, separator: str | None = None
) -> Task[tuple[Layout, Iterator[Row]]]:
    """The layout, and the rows of data."""
    header = choices.header
    gaps = {
        text: DeclaredMissing(text) for text in choices.missing or () if not is_bare_number(text)
    }
    first: list[Row] = []
    marked: list[Row] = []  # The same rows, in which a value declared missing is no word.
    numbered: list[tuple[Row, list[ParsedCell]]] = []
    cells = plain_rows = 0
    for row in rows:
        if len(row.cells) > 16 * MAX_FEATURES:
            raise BadInput(
                f"Row {row.number:,} is too wide: the limit is {MAX_FEATURES:,} features."
            )
        first.append(row)
        row = Row(row.number, [gaps.get(cell.strip(), cell) for cell in row.cells])
        marked.append(row)
        yield 0.0
        if not is_comment(row.cells):
            parsed_cells = [read_cell(cell) for cell in row.cells]
            if any(parsed.is_number for parsed in parsed_cells):
                numbered.append((row, parsed_cells))
            cells, plain_rows = cells + len(row.cells), plain_rows + 1
            enough = cells > _SAMPLE_CELLS and len(numbered) >= _FEWEST_SAMPLE_ROWS
            if enough or plain_rows == _SAMPLE_ROWS:
                break
    if not first:
        raise NoTable("The table is empty.")
    if header is not False and (declared := orange.read_header(first)):
        layout, start = declared
        return layout, chain(first[start:], rows)
    if 2 * len(numbered) > sum(len(filled(row.cells)) > 1 for row in first[len(first) // 3 :]):
        layout, start = _layout(marked, FirstRows(numbered), header, separator)
    else:
        layout, start = _layout_of_words(first, header)
    orange.read_flags_in_names(layout)
    layout.sentences = sentence_columns([row.cells for row in first[start:]], layout.names)
    return layout, chain(first[start:], rows)


def _layout(
    rows: list[Row], first_rows: FirstRows, header: bool | None, separator: str | None
) -> tuple[Layout, int]:
    if header is None and (class_names := _class_names(rows[0].cells, first_rows)):
        note = f"Row {rows[0].number} gives the table's size and the names of its classes."
        layout = Layout([""] * first_rows.width, False, first_rows.width - 1, notes=[note])
        layout.class_names = class_names
        return layout, 1

    candidates, end = _candidates(rows, first_rows)
    top = max(candidates, key=lambda i: (_score(rows[i].cells, first_rows), i), default=None)
    if top is None and header:
        top = min(end, len(rows) - 1)
    if top is not None and header is not False:
        names = _names(rows, top, first_rows, separator)
        if names is not None:
            incomplete = (i for i in range(top + 1, end) if _is_incomplete_data(rows[i], names))
            start = _start(rows, top + 1, next(incomplete, max(end, top + 1)), first_rows)
            return _with_header(rows, top, start, names)
    return _without_header(rows, _start(rows, 0, end, first_rows), first_rows.width)


def _with_header(rows: list[Row], top: int, start: int, names: list[str]) -> tuple[Layout, int]:
    notes = _skipped(rows[:top], "above the header")
    notes += _skipped(rows[top + 1 : start], "below the header")
    if any(map(is_bare_number, names)):
        notes.append(f"Row {rows[top].number} is read as column names, not as data.")
    return Layout(names, notes=notes), start


def _without_header(rows: list[Row], start: int, width: int) -> tuple[Layout, int]:
    notes = _skipped(rows[:start], "above the table")
    notes.append("The table has no header, so its columns are numbered.")
    return Layout([""] * width, False, notes=notes), start


def _layout_of_words(rows: list[Row], header: bool | None) -> tuple[Layout, int]:
    """With no numbers to go by, a header is a row whose words do not come again below it."""
    plain = [row for row in rows if not is_comment(row.cells)] or rows
    late = [row.cells for row in plain[len(plain) // 3 :]]
    width = mode(map(len, late))
    used = {j for cells in late if len(cells) == width for j in filled(cells)}
    wide = (r for r in plain if 2 * len(used.intersection(filled(r.cells))) > len(used))
    top = rows.index(next((r for r in wide if len(r.cells) > max(used)), plain[0]))
    known, recurring = _known_words(rows[top:])
    if header is None:
        named = max(map(label_rank, rows[top].cells)) == 2 and known < len(used)
        header = named or not known or (known == 1 and recurring > 3)
        if not header and 2 * known <= recurring:
            row = f"Row {rows[top].number:,}, {quoted(' '.join(rows[top].cells))},"
            raise TableError(f"{row} could be column names or data: choose which.", "header")
    if not header:
        return _without_header(rows, top, width)
    start = top + 1
    if (
        len(rows) > start + _FEWEST_WORD_ROWS
        and recurring > 1
        and not _known_words(rows[start:])[0]
    ):
        # A second row of new words has units, or else the first was a title or named groups.
        cells = [cell.strip() for cell in rows[start].cells if cell.strip()]
        if 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells):
            start += 1
        elif len(cells) == len(used) and not any(map(is_missing_number, cells)):
            top, start = start, start + 1
    names = [tidy(cell) for cell in rows[top].cells] + [""] * (width - len(rows[top].cells))
    return _with_header(rows, top, start, names)


def _known_words(rows: list[Row]) -> tuple[int, int]:
    """The cells of the first row that come again below it, and the columns in which any do."""
    first, below = rows[0].cells, [row.cells for row in rows[1:]]
    if below[:1] != [first]:  # Further down, a copy may be the header once more.
        below = [cells for cells in below if cells != first]
    words = [[tidy(c[j]).casefold() for c in below if j < len(c)] for j in range(len(first))]
    known = sum(tidy(first[j]).casefold() in words[j] for j in filled(first))
    sentences = sentence_columns(below)  # That a few of them come twice says nothing.
    words = [column for j, column in enumerate(words) if j not in sentences]
    return known, sum(len(set(column)) < len(list(filter(None, column))) for column in words)


def _class_names(cells: list[str], first_rows: FirstRows) -> tuple[str, ...]:
    """scikit-learn and TensorFlow open a file with its rows, its features and its class names."""
    rows, features, *names = map(tidy, (*cells, ""))
    names = [name for name in names if name]
    fits = rows.isdigit() and features == str(first_rows.width - 1) and len(names) >= 2
    is_numeric = len(first_rows.numeric) == first_rows.width
    return tuple(names) if fits and is_numeric and not any(map(is_bare_number, names)) else ()


def _candidates(rows: list[Row], first_rows: FirstRows) -> tuple[list[int], int]:
    """The rows that could be the header, and the first row that is surely data."""
    found: list[int] = []
    for i, row in enumerate(rows):
        cells = _uncommented(row.cells, first_rows)
        below_header = any(len(rows[k].cells) >= first_rows.width for k in found)
        if not filled(cells):
            continue
        if not first_rows.is_data(cells, below_header):
            if first_rows.is_wide(cells) and not set(filled(cells)).isdisjoint(first_rows.numeric):
                found.append(i)
        elif not below_header and first_rows.is_header_of_numbers(cells):
            found.append(i)
        elif not is_comment(row.cells) and not first_rows.is_detail(cells):
            return found, i
    return found, len(rows)


def _score(cells: list[str], first_rows: FirstRows) -> tuple[bool, bool, int, int]:
    cells = _uncommented(cells, first_rows)
    present = set(filled(cells))
    named = [j for j in first_rows.numeric if j in present]
    units = 2 * sum(bool(_UNIT.fullmatch(cells[j].strip())) for j in named) > len(named)
    # A row of data that is all typos must not push the real header aside.
    mistyped = any(starts_as_number(cells[j]) and not _UNIT.fullmatch(cells[j]) for j in named)
    cover = len(present & first_rows.used) - sum(j >= first_rows.width for j in present)
    return not units, not mistyped, cover, max(map(label_rank, cells))


def _uncommented(cells: list[str], first_rows: FirstRows) -> list[str]:
    """NumPy and gnuplot write the header as a comment."""
    first = cells[0].strip()
    if first in ("#", "%") and len(cells) != first_rows.width:
        return cells[1:] or [""]
    if re.match(r"#(?! ?of\b) ?\S", first) and not is_missing_number(first):
        return [first[1:], *cells[1:]]
    return cells


def _names(
    rows: list[Row], top: int, first_rows: FirstRows, separator: str | None
) -> list[str] | None:
    """A name for each column, or None if the row is a title after all."""
    row = rows[top]
    names = [tidy(cell) for cell in _uncommented(row.cells, first_rows)]
    needed = max(first_rows.used) + 1
    present = filled(names)
    if separator == "\t" and names[0] and len(present) == len(first_rows.used):
        # Tabs that line columns up need not be as many in the header as below it.
        places = dict(zip(sorted(first_rows.used), present, strict=True))
        return [names[places[j]] if j in places else "" for j in range(first_rows.width)]
    if len(names) > first_rows.width and (separator == " " or is_comment(row.cells)):
        return None
    if len(names) >= needed:
        return names + [""] * (first_rows.width - len(names))
    below = [other.cells[0].strip() for other in rows[top + 1 :]]
    if len(names) == needed - 1 and _are_row_names(below):
        return ["", *names] + [""] * (first_rows.width - needed)
    stands_apart = rows[top + 1 :] and rows[top + 1].number > row.number + 1
    if is_comment(row.cells) or (stands_apart and not any(map(label_rank, names))):
        return None
    raise TableError(
        f"Row {row.number:,} has {counted(len(names), 'name')}, but the rows below it have "
        f"{needed} cells: name every column, and put quotes around a cell that holds a separator.",
        "header",
    )


def _are_row_names(cells: list[str]) -> bool:
    """R writes no name above its row names, and pandas prints none above its index."""
    if all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return len(set(cells)) == len(cells) > 2 and (
            len(cells) >= 20
            or any(cells == [str(k + base) for k in range(len(cells))] for base in (0, 1))
        )
    return len(set(cells)) == len(cells) and not any(map(is_bare_number, cells))


def _is_incomplete_data(row: Row, names: list[str]) -> bool:
    """A row may lack every usual value and still be data, and no second line of the header."""
    present = filled(row.cells)
    if len(row.cells) != len(names) or is_comment(row.cells):
        return False
    only_label = len(present) == 1 and label_rank(names[present[0]]) > 0
    return only_label or any(is_bare_number(row.cells[j]) for j in present)


def _start(rows: list[Row], low: int, high: int, first_rows: FirstRows) -> int:
    """The first row from `low` that may be data: a typo there is reported, never skipped."""
    below_header = low > 0
    for i in range(low, high):
        cells = rows[i].cells
        if is_comment(cells):
            continue
        fits = len(cells) == first_rows.width and first_rows.is_wide(cells)
        if first_rows.is_data(cells, below_header):
            if below_header or (fits and not cells[0].strip().endswith(":")):
                return i
        elif fits and _score(cells, first_rows)[:2] == (True, False):
            return i
    return high


def _skipped(rows: Sequence[Row], where: str) -> list[str]:
    if not rows:
        return []
    first, last = rows[0].number, rows[-1].number
    which = f"row {first}" if first == last else f"rows {first} to {last}"
    return [f"Skipped {which} {where}: {quoted(' '.join(rows[0].cells))}."]
