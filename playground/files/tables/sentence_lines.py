"""A file to predict that has a sentence on each line, commas and all."""

import re
from itertools import chain

from playground.core.task import Task
from playground.files.names import squeezed
from playground.files.tables.cells import is_bare_number
from playground.files.tables.classes import find_level
from playground.files.tables.first_table import FirstTable
from playground.files.tables.grid import Grid, Layout
from playground.files.tables.missing import is_missing_label
from playground.files.tables.quoting import quotes_are_text, split_rows
from playground.files.tables.text import Text

_NO_SEPARATOR = "\x1f"
_SEPARATOR = re.compile(r"[\t,;|]")


def is_sentence_lines(head: list[str], first: FirstTable | None) -> bool:
    """Unless its header, its tabs or a label at either end of its lines show it to be a table."""
    if not (first and first.sentences and head):
        return False
    lines = [[cell.strip('" \n') for cell in _SEPARATOR.split(line)] for line in head]
    if squeezed(first.sentences) in map(squeezed, lines[0]):
        return len(lines[0]) == 1
    if any(squeezed(first.sentences) in map(squeezed, cells[:20]) for cells in lines[1:5]):
        return False  # A header below a title.
    are_rows = (
        "\t" in line
        or (len(cells) > 1 and (_is_label(cells[0], first) or _is_label(cells[-1], first)))
        for line, cells in zip(head, lines, strict=True)
    )
    return 2 * sum(are_rows) <= len(head)


def read_sentence_lines(text: Text, name: str) -> Task[Grid]:
    as_text = yield from quotes_are_text(text, _NO_SEPARATOR, '"')
    rows = split_rows(text.lines(), _NO_SEPARATOR, None if as_text else '"')
    top = next(rows, None)
    if top and squeezed(top.cells[0]) != squeezed(name):
        rows = chain([top], rows)
    return Grid(Layout([name]), rows, text.progress, free_form=False)


def _is_label(cell: str, first: FirstTable) -> bool:
    if is_missing_label(cell):
        return True
    return find_level(cell, first.classes) is not None if first.classes else is_bare_number(cell)
