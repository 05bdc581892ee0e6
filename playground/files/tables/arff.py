"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from playground.core.limits import MAX_FEATURES, check_sparse_size
from playground.core.task import Task
from playground.files.names import quoted
from playground.files.tables.cells import read_cell
from playground.files.tables.first_table import FirstTable
from playground.files.tables.grid import Grid, Layout, Row
from playground.files.tables.index_rows import IndexRow, collect
from playground.files.tables.libsvm import count_pairs, sparse_grid
from playground.files.tables.name_rules import label_rank, tidy
from playground.files.tables.reading import NoTable, TableError
from playground.files.tables.text import Text

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|,|[^\s,%]+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*([\d.eE+-]+)\s*\}$")
_MISSING = "?"
_NUMBER_TYPES = ("numeric", "real", "integer")
_NOT_PLAIN = re.compile(r"""['"%\s]""")


def is_arff(head: list[str]) -> bool:
    return bool(head) and head[0].lstrip().lower().startswith(("@relation", "@attribute"))


def read_arff(text: Text, first: FirstTable | None) -> Task[Grid]:
    lines = _lines(text)
    names: list[str] = []
    types: list[str] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if match := _ATTRIBUTE.fullmatch(line):
            names.append(tidy(_unquoted(match[1])))
            types.append(match[2])
        elif not line.startswith("@") or line.lower().startswith("@attribute"):
            raise TableError(
                f"Row {number:,} of the ARFF header is not an @attribute or @data line."
            )
        yield 0.0
    if not names:
        raise NoTable("The ARFF file declares no attributes.")

    if len(names) > MAX_FEATURES + 2 and (label := _only_classes(types)) is not None:
        return (yield from _read_wide(text, names, types, label, first))

    nominal = [j for j, kind in enumerate(types) if kind.startswith("{")]
    named = any(label_rank(name) == 2 for name in names)
    label = nominal[-1] if nominal and nominal[-1] == len(names) - 1 and not named else None
    text_types = ("string", "date", "relational")
    ignored = frozenset(j for j, kind in enumerate(types) if kind.lower().startswith(text_types))
    declared = {j: _cells(types[j][1:].partition("}")[0]) for j in nominal}
    # A sparse row leaves out zeros, and the first value of a nominal attribute.
    defaults = [declared.get(j, ["0"])[0] for j in range(len(names))]
    declared = {j: [tidy(v) for v in values if v != _MISSING] for j, values in declared.items()}
    layout = Layout(names, label=label, ignored=ignored, declared=declared, missing=(_MISSING,))
    return Grid(layout, _rows(lines, defaults), text.progress, exact_width=True, free_form=False)


def _lines(text: Text) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.lines(), 1):
        if (stripped := line.strip()) and not stripped.startswith("%"):
            yield number, stripped


def _only_classes(types: Sequence[str]) -> int | None:
    """The label, if all else is numbers: the one nominal attribute, or failing that the last."""
    others = [j for j, kind in enumerate(types) if not kind.lower().startswith(_NUMBER_TYPES)]
    if len(others) == 1 and types[others[0]].startswith("{"):
        return others[0]
    return None if others else len(types) - 1


def _read_wide(
    text: Text, names: Sequence[str], types: Sequence[str], label: int, first: FirstTable | None
) -> Task[Grid]:
    """The attributes beside the label become one sparse column."""
    width, is_nominal = len(names) - 1, types[label].startswith("{")
    check_sparse_size(width)
    levels = _cells(types[label][1:].partition("}")[0]) if is_nominal else ["0"]

    def rows() -> Iterator[IndexRow]:
        lines = dropwhile(lambda entry: not entry[1].lower().startswith("@data"), _lines(text))
        for number, line in islice(lines, 1, None):
            cells = _given_cells(number, line, len(names))
            name = cells.pop(label, levels[0])
            pairs = (f"{j - (j > label)}:{cell}" for j, cell in cells.items() if cell != "0")
            yield IndexRow(number, name, " ".join(pairs))

    count, values = yield from count_pairs(rows(), width, is_sparse=True)
    found = yield from collect(rows(), count, values, text.progress)
    grid = yield from sparse_grid(found, 0, width, first)
    layout = grid.layout
    layout.names[1], layout.missing = first.label if first else names[label], (_MISSING,)
    layout.declared = {1: [tidy(level) for level in levels]} if is_nominal else {}
    layout.notes += [] if first else ["They go by their place, and not by their names."]
    return grid


def _given_cells(number: int, line: str, width: int) -> dict[int, str]:
    """Of a dense row or a sparse one, by column."""
    line = _unweighted(number, line) if "}" in line else line
    if not line.startswith("{"):
        if len(cells := _cells(line)) != width:
            raise TableError(f"Row {number:,} does not have a value for each attribute.")
        return dict(enumerate(cells))
    inside, closed, _ = line[1:].rpartition("}")
    words = [token for token in _TOKEN.findall(inside) if token != ","]
    indices = [int(w) if w.isdecimal() and len(w) < 9 else width for w in words[::2]]
    if not closed or len(words) % 2 or max(indices, default=0) >= width:
        raise TableError(f"Row {number:,} is not a sparse row of this file's attributes.")
    return dict(zip(indices, map(_unquoted, words[1::2]), strict=True))


def _rows(lines: Iterator[tuple[int, str]], defaults: list[str]) -> Iterator[Row]:
    for number, line in lines:
        if not line.startswith("{"):
            yield Row(number, _cells(_unweighted(number, line) if "}" in line else line))
            continue
        cells = defaults.copy()
        for index, cell in _given_cells(number, line, len(defaults)).items():
            cells[index] = cell
        yield Row(number, cells)


def _unweighted(number: int, line: str) -> str:
    """The row without its comment, and without a weight of 1, which changes nothing."""
    line = _TOKEN.sub(lambda token: "" if token[0].startswith("%") else token[0], line).rstrip()
    weight = _WEIGHT.search(line)
    if weight and read_cell(weight[1]).value != 1:
        raise TableError(
            f"Row {number:,} has the weight {quoted(weight[0])}, and row weights cannot be used: "
            "remove them, so that every row counts once."
        )
    return line[: weight.start()].rstrip().removesuffix(",") if weight else line


def _cells(line: str) -> list[str]:
    if not _NOT_PLAIN.search(line):
        return line.split(",")
    tokens = [token for token in _TOKEN.findall(line) if not token.startswith("%")]
    if "," not in tokens:
        return [_unquoted(token) for token in tokens] or [""]
    cells = [""]
    for token in tokens:
        if token == ",":
            cells.append("")
        else:
            cells[-1] = f"{cells[-1]} {_unquoted(token)}".lstrip()
    return cells


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return token
