"""The rows that are given with --at."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.core.data.columns import NO_CODE, CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.encodings import Encoding
from playground.core.data.features import FittedFeatures
from playground.core.data.table import Table
from playground.core.limits import BadInput
from playground.core.matrix import sparse
from playground.core.words import counted
from playground.files.index_pairs import pair_value, split_pairs
from playground.files.names import quoted_list, split_list
from playground.files.tables import parse_cell
from playground.files.unseen_values import unseen_message


def typed_rows(texts: Sequence[str], table: Table, features: FittedFeatures) -> Table:
    """The feature columns of `table`, with a row for each text."""
    columns = table.only(features.columns)
    cells = zip(*(_cells(text, columns) for text in texts), strict=True)
    return Table(tuple(map(_column, columns.columns, features.encodings, cells)))


def _cells(text: str, columns: Table) -> list[str]:
    has_text = any(isinstance(column, TextColumn) for column in columns.columns)
    if has_text and len(columns.columns) == 1:
        # Bytes that are not valid in the console's encoding arrive as halves of characters.
        return [text.strip().encode(errors="replace").decode()]
    cells = split_list(text.encode(errors="replace").decode()) or [""]
    if len(cells) != len(columns.columns):
        hint = " Put a sentence that has a comma in double quotes." * has_text
        raise BadInput(
            f"--at needs {counted(len(columns.columns), 'value')}, not {len(cells)}: "
            f"{quoted_list(columns.names, 40)}.{hint}"
        )
    return cells


def _column(column: Column, encoding: Encoding, cells: Sequence[str]) -> Column:
    if isinstance(column, TextColumn):
        return TextColumn.of(column.name, cells)
    if isinstance(column, SparseColumn):
        return _vectors(column, cells)
    values = []
    for number, cell in enumerate(cells, 1):
        try:
            values.append(parse_cell(column, cell))
        except BadInput as error:
            if isinstance(column, CategoryColumn):
                raise BadInput(unseen_message(f"Row {number} of --at", encoding, cell)) from None
            raise BadInput(f"--at: {error}") from None
    if isinstance(column, CategoryColumn):
        return replace(column, cells=np.nan_to_num(values, nan=NO_CODE))
    return replace(column, cells=np.array(values))


def _vectors(column: SparseColumn, cells: Sequence[str]) -> SparseColumn:
    first, width = column.first_index, column.vectors.shape[1]
    vectors = np.zeros((len(cells), width))
    for row, cell in enumerate(cells):
        where = f"Row {row + 1} of --at"
        for index, text in split_pairs(cell, where).items():
            if not first <= index < first + width:
                span = f"they run from {first} to {first + width - 1}"
                raise BadInput(f"{where} has the index {index}, which no feature has: {span}.")
            vectors[row, index - first] = pair_value(index, text, where)
    return replace(column, cells=np.arange(len(cells)), vectors=sparse(vectors))
