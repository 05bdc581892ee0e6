"""The way from a table's columns to the matrix X."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, take_rows
from playground.core.data.constant_columns import constants_of, with_constants
from playground.core.data.dataset import Dataset
from playground.core.data.lifts import Term, lift, lifted_terms, symbols_for, term_name
from playground.core.limits import MAX_MAGNITUDE, BadInput


@dataclass(frozen=True)
class Features:
    """What the user chose."""

    columns: tuple[int, ...] = (0, 1)  # The first three are the axes.
    lift: str = "none"

    @property
    def terms(self) -> tuple[Term, ...]:
        return lifted_terms(self.lift, len(self.columns))

    @property
    def dimension(self) -> int:
        """The number of features, lifted ones included."""
        return len(self.columns) + len(self.terms)

    def carried(self, weights: tuple[float, ...], to: Features) -> tuple[float, ...] | None:
        """The same boundary over other features, or None if it needs one that they lack."""
        known = dict(zip(self._products, weights[:-1], strict=True))
        moved = tuple(known.pop(product, 0.0) for product in to._products)
        return None if any(known.values()) else (*moved, weights[-1])

    @property
    def _products(self) -> list[Term]:
        """Each feature in terms of the table's columns, whatever their order on the axes."""
        terms = (*(((k,),) for k in range(len(self.columns))), *self.terms)
        return [
            tuple(sorted(tuple(sorted(self.columns[k] for k in factors)) for factors in term))
            for term in terms
        ]

    def check(self, dataset: Dataset) -> None:
        if not self.columns or not all(0 <= j < len(dataset.columns) for j in self.columns):
            raise BadInput("Choose at least one feature, from the columns of the data.")
        if len(set(self.columns)) < len(self.columns):
            raise BadInput("A feature was chosen twice.")

    def select(self, dataset: Dataset, rows: Ints) -> Floats:
        """The chosen columns of these rows."""
        whole = dataset.values.shape == (len(rows), len(self.columns))
        if whole and self.columns == tuple(sorted(self.columns)):
            return dataset.values
        return take_rows(dataset.values, rows, self.columns)

    def fit(self, dataset: Dataset, training: Floats) -> FittedFeatures:
        """`training` is what `select` gave for the training rows. No other row has a say."""
        terms, names = self.terms, [dataset.columns[j] for j in self.columns]
        symbols = symbols_for(names)
        lifted = (term_name(term, symbols) for term in terms)
        return FittedFeatures((*names, *lifted), terms, constants_of(training))


@dataclass(frozen=True, eq=False)
class FittedFeatures:
    """Features as the training rows settled them, for use on any row."""

    names: tuple[str, ...]  # One for each column of X.
    terms: tuple[Term, ...]
    constants: Mapping[int, float]  # The value of each column that is constant but for rounding.

    @property
    def base_dimension(self) -> int:
        """The number of features before lifting."""
        return len(self.names) - len(self.terms)

    @cached_property
    def symbols(self) -> list[str]:
        """What equations call each feature: x₁, x₂, … and then the lifted terms."""
        base = self.base_dimension
        lifted = (f"({name})" if "+" in name else name for name in self.names[base:])
        return [*symbols_for(self.names[:base]), *lifted]

    def apply(self, values: Floats) -> Floats:
        """X, from the values of the chosen columns."""
        X = lift(with_constants(values, self.constants), self.terms)
        if self.terms and np.abs(X).max(initial=0) > MAX_MAGNITUDE:
            raise BadInput(f"Lifting makes a value too large: the limit is ±{MAX_MAGNITUDE:g}.")
        return X
