"""Three kinds of numbers: floats, long decimals, and the exact decimals that the user typed."""

from __future__ import annotations

import decimal
from collections.abc import Generator, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from math import lcm
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats
from playground.core.data.lifts import Term, evaluate

Y = TypeVar("Y")
T = TypeVar("T")

Numbers = NDArray[Any]  # floats, or Python's own numbers in an array of objects

ROUNDING = 2.0**-53
# Sums and products of decimals are exact under this context. Never divide in it.
EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


@dataclass(frozen=True)
class Precision:
    digits: int | None = None  # None stands for floats.

    @property
    def noise(self) -> Any:
        """The relative size below which a computed number may be nothing but rounding."""
        return 1e-12 if self.digits is None else Decimal(10) ** (-3 * self.digits // 4)

    def context(self) -> AbstractContextManager[Any]:
        # An infinity or a NaN fails the exact check, and more digits take over.
        if self.digits is None:
            return np.errstate(all="ignore")
        return decimal.localcontext(decimal.Context(prec=self.digits, traps=[]))

    def run(self, work: Generator[Y, None, T]) -> Generator[Y, None, T]:
        """Do `work` in this precision, without leaking the setting to whoever waits at a yield."""
        while True:
            try:
                with self.context():
                    value = next(work)
            except StopIteration as stop:
                result: T = stop.value
                return result
            yield value


FLOATS = Precision()


def typed(X: Floats, terms: Sequence[Term] = ()) -> Numbers:
    """Rows as the decimals that were typed, with the lifted columns recomputed from those.

    As binary floats, (0.1, 0.7), (0.3, 1.0) and (0.5, 1.3) do not lie on one line.
    """
    base = X[:, : X.shape[1] - len(terms)]
    values = np.array([Decimal(repr(x)) for x in base.ravel().tolist()], dtype=object)
    columns = list(values.reshape(base.shape).T)
    with decimal.localcontext(EXACT):
        return np.array([*columns, *(evaluate(term, columns) for term in terms)]).T


def typing_error(terms: Sequence[Term]) -> float:
    """A bound on the relative difference between a float in X and its value in `typed`."""
    degree = max((len(factors) for term in terms for factors in term), default=1)
    return (2 * degree + 1) * ROUNDING


def decimals(values: Numbers) -> Numbers:
    """Floats or decimals as decimals, without rounding."""
    return np.array([Decimal(value) for value in values.tolist()], dtype=object)


def whole_numbers(values: Iterable[Decimal]) -> Numbers:
    """The values times one common factor that makes them all integers."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{denominator for _, denominator in ratios})
    return np.array([top * (common // minimum) for top, minimum in ratios], dtype=object)
