"""The points as CSV that reads back the same, and in which no name is a formula."""

import re
from pathlib import Path

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.files.tables import roles
from playground.files.tables.cells import Spelling, read_cell
from playground.files.tables.letter_case import case_variants, evident_case
from playground.files.tables.name_rules import TEXT_MARK, label_rank, needs_mark, tidy
from playground.files.tables.orange import FLAGGED_NAME

_VALUES_A_TURN = 4_000
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


def write_csv(dataset: Dataset, path: Path) -> Task[None]:
    """Every row and column, hidden classes too. Closing the task leaves `path` as it was."""
    header = [_column_name(dataset, j) for j in range(dataset.label)]
    taken = {name.casefold() for name in dataset.table.names[:-1]}
    label = next((name for name in ("class", "label", "target") if name not in taken), "class name")
    # NO_LABEL is −1, which picks the last entry.
    names = [*_class_names(dataset), "NA"]
    values = dataset.table.values(range(dataset.label))
    step = max(_VALUES_A_TURN // len(header), 1)
    with replacing(path) as file:
        # Excel takes a file without the byte-order mark for one in the system's old encoding.
        file.write(f"{','.join([*header, label])}\r\n".encode("utf-8-sig", "replace"))
        for start in range(0, len(dataset), step):
            rows = values[start : start + step].tolist()
            labels = dataset.target.y[start : start + step].tolist()
            lines = [
                f"{','.join(map(repr, row)).replace('nan', '')},{names[k]}\r\n"
                for row, k in zip(rows, labels, strict=True)
            ]
            file.write("".join(lines).encode(errors="replace"))
            yield (start + len(rows)) / len(dataset)


def _column_name(dataset: Dataset, j: int) -> str:
    name, values = tidy(dataset.table.names[j]), dataset.table.values([j])[:, 0]
    misleading = (
        not name[:1].isalpha()
        or read_cell(name).spelling is not Spelling.TEXT
        or label_rank(name) > 0
        or FLAGGED_NAME.fullmatch(name) is not None
        or roles.is_row_id(name, values, j == 0, [values])
        or bool(np.isnan(values).all())
    )
    return _cell(name, misleading)


def _class_names(dataset: Dataset) -> list[str]:
    names = [tidy(point_class.name) for point_class in dataset.target.classes]
    # A rare word among numbers would be taken for a typo.
    if all(_PLAIN_NUMBER.fullmatch(name) for name in names):
        return names
    counts = np.bincount(dataset.target.y + 1, minlength=len(names) + 1)[1:].tolist()
    rows = {name: count for name, count in zip(names, counts, strict=True) if count}
    paired = (
        [] if evident_case(rows) == "keep" else [n for group in case_variants(rows) for n in group]
    )
    return [_cell(name, name in paired or needs_mark(name)) for name in names]


def _cell(name: str, marked: bool) -> str:
    text = TEXT_MARK + name if marked else name
    return text if text.isalnum() else '"' + text.replace('"', '""') + '"'
