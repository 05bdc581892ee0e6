"""The way from a table's columns to the matrix X."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.columns import TextColumn
from playground.core.data.constant_columns import constants_of, with_constants
from playground.core.data.dataset import Dataset
from playground.core.data.encodings import Encoding, NumberEncoding, WordEncoding, fit_encoding
from playground.core.data.lifts import Term, lift, lifted_terms, symbols_for, term_name
from playground.core.data.table import Table
from playground.core.limits import MAX_MAGNITUDE, BadInput
from playground.core.matrix import Matrix, side_by_side


@dataclass(frozen=True)
class Features:
    """What the user chose."""

    columns: tuple[int, ...] = (0, 1)  # Of the table. The first three are the axes.
    lift: str = "none"
    fill: bool = False  # Otherwise a row that lacks a value is left out.

    def check(self, dataset: Dataset) -> None:
        table = dataset.table
        if not self.columns or not all(0 <= j < len(table.columns) for j in self.columns):
            raise BadInput("Choose at least one feature, from the columns of the data.")
        if len(set(self.columns)) < len(self.columns):
            raise BadInput("A feature was chosen twice.")
        if dataset.label in self.columns:
            raise BadInput(f"{dataset.target.name} is the label, so it cannot be a feature.")
        for j in self.columns:
            if isinstance(column := table[j], TextColumn) and column.fault:
                raise BadInput(column.fault)

    def fit(self, table: Table, training: Floats) -> FittedFeatures:
        """`training` is the chosen columns' values in the training rows. No other row has a say."""
        columns = zip(self.columns, training.T, strict=True)
        encodings = tuple(fit_encoding(table[j], values, self.fill) for j, values in columns)
        constants = constants_of(_filled(training, encodings))
        return FittedFeatures(self.columns, encodings, _terms(self.lift, encodings), constants)

    def outline(self, table: Table) -> FittedFeatures:
        """What they would be if training had every level, which takes no look at the rows."""
        return self.fit(table, np.empty((0, len(self.columns))))


@dataclass(frozen=True, eq=False)
class FittedFeatures:
    """Features as the training rows settled them, for use on any row."""

    columns: tuple[int, ...]
    encodings: tuple[Encoding, ...]  # One for each column, and so for each axis.
    terms: tuple[Term, ...]
    constants: Mapping[int, float]  # The value of each column that is constant but for rounding.

    @cached_property
    def names(self) -> tuple[str, ...]:
        """One for each column of X."""
        base = [name for encoding in self.encodings for name in encoding.names]
        symbols = symbols_for(base) if self.terms else []
        return (*base, *(term_name(term, symbols) for term in self.terms))

    @cached_property
    def base_dimension(self) -> int:
        """The number of features before lifting."""
        return sum(encoding.width for encoding in self.encodings)

    @property
    def dimension(self) -> int:
        return self.base_dimension + len(self.terms)

    @cached_property
    def is_direct(self) -> bool:
        """Whether the axes are the first features: numbers, and categories with two levels."""
        return all(encoding.is_direct for encoding in self.encodings)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether X is: with words or a sparse column. No column is an axis then."""
        return any(encoding.is_sparse for encoding in self.encodings)

    @cached_property
    def symbols(self) -> list[str]:
        """What equations call each feature: x₁, x₂, … and then the lifted terms."""
        if self.is_sparse:
            return list(self.names)
        base = self.base_dimension
        lifted = (f"({name})" if "+" in name else name for name in self.names[base:])
        return [*symbols_for(self.names[:base]), *lifted]

    @cached_property
    def word_columns(self) -> tuple[tuple[WordEncoding, slice], ...]:
        """Each column of text, with the features that count its words."""
        pairs = zip(self.encodings, self._starts, strict=False)
        return tuple((e, slice(at, at + e.width)) for e, at in pairs if isinstance(e, WordEncoding))

    def owner(self, feature: int) -> tuple[Encoding, int]:
        """The column that gives a feature which is not lifted, and its place among that one's."""
        k = bisect_right(self._starts, feature) - 1
        return self.encodings[k], feature - self._starts[k]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(encoding.width for encoding in self.encodings)]

    def filled(self, values: Floats) -> Floats:
        """The chosen columns' values, with those filled in that are missing, if that was chosen."""
        return _filled(values, self.encodings)

    def unseen(self, values: Floats) -> Mask:
        """The rows of `filled` values with a level that training never saw. They have no score."""
        unseen = np.zeros(len(values), dtype=bool)
        for encoding, column in zip(self.encodings, values.T, strict=False):
            unseen |= encoding.unseen(column)
        return unseen

    def first_unseen(self, row: Floats) -> tuple[Encoding, str]:
        """The column and the level that make this row unseen."""
        pairs = zip(self.encodings, row[:, None], strict=False)
        encoding, place = next((e, value) for e, value in pairs if e.unseen(value)[0])
        return encoding, encoding.levels[round(place[0])]

    def apply(self, values: Floats) -> Matrix:
        """X, from `filled` values."""
        if self.is_sparse:
            pairs = zip(self.encodings, with_constants(values, self.constants).T, strict=True)
            return side_by_side([encoding.encode(column) for encoding, column in pairs])
        X = lift(self._encoded(with_constants(values, self.constants)), self.terms)
        if self.terms and np.abs(X).max(initial=0) > MAX_MAGNITUDE:
            raise BadInput(f"Lifting makes a value too large: the limit is ±{MAX_MAGNITUDE:g}.")
        return X

    def completed(self, shown: Floats, mean: Floats) -> Floats:
        """X from the values of the first columns alone, with the other features at their `mean`."""
        first = self._encoded(shown)
        rest = mean[first.shape[1] : self.base_dimension]
        return lift(np.hstack([first, np.tile(rest, (len(shown), 1))]), self.terms)

    def refilled(self, table: Table, rows: Ints) -> Generator[None, None, FittedFeatures]:
        """The same features, with the means of other rows to fill in."""
        encodings = list(self.encodings)
        for k, encoding in enumerate(self.encodings):
            if isinstance(encoding, NumberEncoding) and encoding.fill is not None:
                values = table.values(self.columns[k : k + 1], rows)
                if not np.isnan(values).all():
                    encodings[k] = replace(encoding, fill=float(np.nanmean(values)))
                yield None
        return replace(self, encodings=tuple(encodings))

    def carried(self, weights: tuple[float, ...], to: FittedFeatures) -> tuple[float, ...] | None:
        """The same boundary over other features, or None if it needs one that they lack."""
        if len(weights) != self.dimension + 1:
            return None
        known = dict(zip(self._products, weights[:-1], strict=True))
        moved = tuple(known.pop(product, 0.0) for product in to._products)
        return None if any(known.values()) else (*moved, weights[-1])

    @property
    def _products(self) -> list[object]:
        """Each feature in terms of the table's columns, whatever their order on the axes."""
        pairs = zip(self.columns, self.encodings, strict=True)
        base = [(j, name) for j, encoding in pairs for name in encoding.names]
        terms = (*(((k,),) for k in range(len(base))), *self.terms)
        return [
            tuple(sorted(tuple(sorted(base[k] for k in factors)) for factors in term))
            for term in terms
        ]

    def _encoded(self, values: Floats) -> Floats:
        pairs = list(zip(self.encodings, values.T, strict=False))
        if all(encoding.is_direct for encoding, _ in pairs):
            return values
        X, start = np.empty((len(values), sum(e.width for e, _ in pairs)), order="F"), 0
        for encoding, column in pairs:
            X[:, start : start + encoding.width] = encoding.encode(column)
            start += encoding.width
        return X


def _filled(values: Floats, encodings: Sequence[Encoding]) -> Floats:
    if all(each.fill is None for each in encodings) or not (gaps := np.isnan(values)).any():
        return values
    fills = [np.nan if encoding.fill is None else encoding.fill for encoding in encodings]
    return np.asfortranarray(np.where(gaps, fills, values))


def _terms(lift: str, encodings: Sequence[Encoding]) -> tuple[Term, ...]:
    """A polynomial multiplies no two 0/1 features of one column: that would add nothing."""
    if lift == "none":
        return ()
    if any(encoding.is_sparse for encoding in encodings):
        raise BadInput("Words and sparse features cannot be lifted.")
    owners = [k if e.levels else None for k, e in enumerate(encodings) for _ in e.names]
    terms = lifted_terms(lift, len(owners))
    if not lift.startswith("poly"):
        return terms
    categories = ([k for j in term[0] if (k := owners[j]) is not None] for term in terms)
    return tuple(t for t, ks in zip(terms, categories, strict=True) if len(set(ks)) == len(ks))
