"""From a plain CSV file, with a header and the label last, to a Table."""

import csv
from pathlib import Path

from playground.core.dataset import Dataset
from playground.core.task import Task
from playground.files.names import find_column
from playground.files.tables.table import Choices, Table


def read_table(source: Path, choices: Choices) -> Task[Table]:
    header, *rows = csv.reader(source.read_text(encoding="utf-8").splitlines())
    yield None
    names = sorted({row[-1] for row in rows})
    values = [[float(c.replace("NA", "") or "nan") for c in row[:-1]] for row in rows]
    labels = [names.index(row[-1]) for row in rows]
    trained = tuple(find_column(c, header) for c in choices.features or range(len(header) - 1))
    return Table(Dataset.of(source.stem, header[:-1], names, values, labels), trained=trained)
