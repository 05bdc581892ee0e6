"""Typing into one cell of a table, whatever the kind of its column."""

import math
from dataclasses import replace

import numpy as np

from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    SparseColumn,
    TextColumn,
)
from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.files.tables import parse_cell
from playground.files.tables.classes import find_level


def with_cell(dataset: Dataset, row: int, index: int, text: str) -> Dataset:
    """No text is a missing value, and a new name a new level. No change gives `dataset`."""
    column = dataset.table[index]
    if text == column.text(row):
        return dataset
    text = " ".join(text.split())
    if isinstance(column, NumberColumn):
        value = parse_cell(column, text)
        unchanged = np.array_equal(value, column.cells[row], equal_nan=True)
        return dataset if unchanged else dataset.move(row, [index], [value])
    if isinstance(column, TextColumn):
        longer = replace(column, texts=np.append(column.texts, text))
        place = len(column.texts) if text else math.nan
        return _with_column(dataset, index, longer).move(row, [index], [place])
    if isinstance(column, SparseColumn):
        raise BadInput(f"The values of {column.name} cannot be edited here.")
    code = _code(column, text)
    if code == column.cells[row]:
        return dataset
    if index == dataset.label:
        if code == len(column.levels):
            dataset = dataset.add_class().rename_class(code, text)
        return dataset.relabel(row, code)
    if code == len(column.levels):
        dataset = _with_column(dataset, index, replace(column, levels=(*column.levels, text)))
    return dataset.move(row, [index], [math.nan if code == NO_CODE else code])


def _code(column: CategoryColumn, text: str) -> int:
    """That of a new level is the next one. As in a file, yes is Yes and ? is no value."""
    if (level := find_level(text, column.levels)) is not None:
        return level
    return NO_CODE if text in ("", "?") else len(column.levels)


def _with_column(dataset: Dataset, index: int, column: Column) -> Dataset:
    return replace(dataset, table=dataset.table.with_column(index, column))
