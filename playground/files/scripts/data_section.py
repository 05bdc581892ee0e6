"""A script's data, with the values that the table has, and the code that makes features of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints, Targets
from playground.core.data.columns import CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.constant_columns import with_constants
from playground.core.data.encodings import CategoryEncoding
from playground.core.data.problem import Points, Problem
from playground.core.matrix import row_width
from playground.core.words import exact
from playground.files.index_pairs import pairs_text
from playground.files.scripts.literals import assignment, in_triple_quotes, mapping

_BATCH = 5_000  # Values written between two yields.
_LIFTS = {"product": "X[:, 0] * X[:, 1]", "radius": "X[:, 0] ** 2 + X[:, 1] ** 2"}

_READ = """\
def read(text):
    *columns, labels = zip(*csv.reader(io.StringIO(text)))
{features}
    return np.array(features, dtype=float).T, np.array({y})
"""
_NUMBERS = "    features = [{numbers} for cells in columns]"
_WITH_CATEGORIES = """\
    features = []
    for name, cells in zip(COLUMNS, columns):
        if name in CATEGORIES:
            # A 0/1 feature for each value but the first, which the intercept stands for.
            features += [[cell == value for cell in cells] for value in CATEGORIES[name][1:]]
        else:
            features.append({numbers})"""


@dataclass(frozen=True)
class Preparation:
    """The way from the script's text to X and y."""

    imports: tuple[str, ...]
    constants: tuple[str, ...]
    raw: str  # The name of what `read` gives beside y.
    read: str  # The function that gives the data before filling, counting and lifting.
    learning: tuple[str, ...]  # Lines that see the training rows alone.
    applying: tuple[str, ...]  # Lines for the training rows and the held-out ones alike.


def preparation(problem: Problem, lift: str, y: str) -> Preparation:
    """`y` is the code that makes the targets from the text of the `labels`."""
    fitted, categories = problem.features, _categories(problem)
    imports, constants, learning, applying = [], [], [], []
    numbers = "[float(cell) for cell in cells]"
    if _fills_numbers(problem):
        numbers = '[float(cell or "nan") for cell in cells]'
        imports.append("from sklearn.impute import SimpleImputer")
        learning += [
            "# A missing number becomes the mean of the training rows.",
            "imputer = SimpleImputer(keep_empty_features=True).fit(X)",
        ]
        applying.append("X = imputer.transform(X)")
    if categories:
        constants += [
            assignment("COLUMNS", [encoding.column for encoding in fitted.encodings]),
            mapping("CATEGORIES", categories),
        ]
    if lift in _LIFTS:
        applying.append(f"X = np.column_stack([X, {_LIFTS[lift]}])")
    elif fitted.terms and categories:
        constants += [
            "# The features to multiply. Two of one category would add nothing.",
            assignment("PRODUCTS", [list(factors) for (factors,) in fitted.terms]),
        ]
        applying.append("X = np.column_stack([X, *(X[:, j].prod(axis=1) for j in PRODUCTS)])")
    elif fitted.terms:
        imports.append("from sklearn.preprocessing import PolynomialFeatures")
        degree = lift.removeprefix("poly")
        applying.append(f"X = PolynomialFeatures({degree}, include_bias=False).fit_transform(X)")
    features = (_WITH_CATEGORIES if categories else _NUMBERS).format(numbers=numbers)
    read = _READ.format(features=features, y=y)
    constants.append(assignment("FEATURES", fitted.names))
    return Preparation(
        tuple(imports), tuple(constants), "X", read, tuple(learning), tuple(applying)
    )


def data_lines(problem: Problem, points: Points) -> Iterator[str]:
    """CSV in pieces, to stand between triple quotes: the chosen columns, and then the label."""
    fitted, names = problem.features, [c.name for c in problem.classes]
    size = max(1, _BATCH // (len(fitted.columns) + 4 * fitted.is_sparse * row_width(points.X)))
    for start in range(0, len(points), size):
        rows, y = points.rows[start : start + size], points.y[start : start + size]
        values = with_constants(problem.table.values(fitted.columns, rows), fitted.constants)
        pairs = zip(fitted.columns, values.T, strict=True)
        columns = [_cells(problem.table[j], rows, numbers) for j, numbers in pairs]
        labels = _texts(names, y) if names else map(exact, y.tolist())
        yield "".join(",".join(cells) + "\n" for cells in zip(*columns, labels, strict=True))


def _cells(column: Column, rows: Ints, numbers: Floats) -> Iterator[str]:
    if isinstance(column, CategoryColumn):
        return _texts(column.levels, column.cells[rows])
    if isinstance(column, TextColumn):
        return (_cell(column.text(row)) for row in rows.tolist())
    if isinstance(column, SparseColumn):
        return (pairs_text(column, row) for row in rows.tolist())
    return map(exact, numbers.tolist())


def _texts(levels: Sequence[str], codes: Targets) -> Iterator[str]:
    # NO_CODE is −1, which picks the last entry.
    return map([*map(_cell, levels), ""].__getitem__, codes.tolist())


def _cell(text: str) -> str:
    if any(mark in text for mark in ',"\r\n'):
        text = '"' + text.replace('"', '""') + '"'
    return in_triple_quotes(text)


def category_values(encoding: CategoryEncoding) -> list[str]:
    """Those that training has. An empty one is a missing value."""
    return ["" if k == encoding.fill else encoding.levels[k] for k in encoding.seen]


def _categories(problem: Problem) -> dict[str, list[str]]:
    return {
        encoding.column: category_values(encoding)
        for encoding in problem.features.encodings
        if isinstance(encoding, CategoryEncoding)
    }


def _fills_numbers(problem: Problem) -> bool:
    rows = np.concatenate([problem.train.rows, problem.test.rows])
    pairs = zip(problem.features.columns, problem.features.encodings, strict=True)
    return any(
        encoding.fill is not None and not encoding.levels and not problem.table[j].known[rows].all()
        for j, encoding in pairs
    )
