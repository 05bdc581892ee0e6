"""libsvm's sparse format: a label, then index:value for each value that is not zero."""

import re
from collections.abc import Iterator

from playground.core.data.lifts import symbol
from playground.core.limits import check_size
from playground.core.task import Task
from playground.files.names import quoted
from playground.files.tables.grid import Grid, Layout, Row
from playground.files.tables.reading import TableError
from playground.files.tables.text import Text

_LINE = re.compile(r"\s*[^\s:;]+\s+(qid:\d+\s+)?(0|[1-9]\d*):[^\s:,;]+(\s+\d+:\S+)*\s*(#.*)?\s*")
_CHARACTERS_A_TURN = 30_000


def is_libsvm(head: list[str]) -> bool:
    lines = [line for line in head[:20] if len(line.split()) > 1 and not line.startswith("#")]
    return 2 * sum(bool(_LINE.fullmatch(line)) for line in lines) > len(lines)


def read_libsvm(text: Text) -> Task[Grid]:
    """The first pass finds the number of features, which no line states."""
    lowest, highest, rows, characters = 1, 0, 0, 0
    for _, _, pairs in _lines(text):
        lowest, highest = min(lowest, *pairs, 1), max(highest, *pairs, 0)
        rows, characters = rows + 1, characters + 10 * (len(pairs) + 1)
        if characters > _CHARACTERS_A_TURN:
            check_size(rows, highest + 1 - lowest)
            characters = 0
            yield text.progress() / 3
    count = highest + 1 - lowest
    check_size(rows, count)
    layout = Layout([*map(symbol, range(count)), "label"], label=count)
    dense = _rows(text, lowest, count)
    return Grid(layout, dense, lambda: (1 + 2 * text.progress()) / 3, free_form=False)


def _rows(text: Text, lowest: int, count: int) -> Iterator[Row]:
    for number, label, pairs in _lines(text):
        cells = ["0"] * count + [label]
        for index, value in pairs.items():
            cells[index - lowest] = value
        yield Row(number, cells)


def _lines(text: Text) -> Iterator[tuple[int, str, dict[int, str]]]:
    for number, line in enumerate(text.lines(), 1):
        words = line.partition("#")[0].split()
        if not words:
            continue
        if ":" in words[0]:
            raise TableError(f"Row {number:,} has no label before {quoted(words[0])}.")
        pairs: dict[int, str] = {}
        for word in words[1:]:
            index, _, value = word.partition(":")
            if index == "qid":
                continue
            if not (index.isdecimal() and len(index) < 19 and value) or int(index) in pairs:
                raise TableError(
                    f"Row {number:,} has {quoted(word)}, where a new index:value belongs."
                )
            pairs[int(index)] = value
        yield number, words[0], pairs
