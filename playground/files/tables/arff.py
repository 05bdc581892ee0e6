"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator

from playground.core.task import Task
from playground.files.names import quoted
from playground.files.tables.cells import read_cell
from playground.files.tables.grid import Grid, Layout, Row
from playground.files.tables.name_rules import label_rank, tidy
from playground.files.tables.reading import NoTable, TableError
from playground.files.tables.text import Text

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|,|[^\s,%]+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*([\d.eE+-]+)\s*\}$")
_MISSING = "?"
_NOT_PLAIN = re.compile(r"""['"%\s]""")


def is_arff(head: list[str]) -> bool:
    return bool(head) and head[0].lstrip().lower().startswith(("@relation", "@attribute"))


def read_arff(text: Text) -> Task[Grid]:
    lines = (
        (number, stripped)
        for number, line in enumerate(text.lines(), 1)
        if (stripped := line.strip()) and not stripped.startswith("%")
    )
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


def _rows(lines: Iterator[tuple[int, str]], defaults: list[str]) -> Iterator[Row]:
    for number, line in lines:
        if "}" in line:
            line = _unweighted(number, line)
        if not line.startswith("{"):
            yield Row(number, _cells(line))
            continue
        inside, closed, _ = line[1:].rpartition("}")
        words = [token for token in _TOKEN.findall(inside) if token != ","]
        indices = [int(w) if w.isdecimal() and len(w) < 9 else len(defaults) for w in words[::2]]
        if not closed or len(words) % 2 or max(indices, default=0) >= len(defaults):
            raise TableError(f"Row {number:,} is not a sparse row of this file's attributes.")
        cells = defaults.copy()
        for index, word in zip(indices, words[1::2], strict=True):
            cells[index] = _unquoted(word)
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
