"""Extra features computed from the chosen ones, so that a flat boundary can curvature."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement, count
from math import comb, prod
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import BadInput, UnknownName, check_size

# A sum of products of features: x₁x₂ is ((0, 1),) and x₁²+x₂² is ((0, 0), (1, 1)).
Term = tuple[tuple[int, ...], ...]

LIFTS = {
    "none": "None",
    "product": "x₁x₂",
    "radius": "x₁²+x₂²",
    **{f"poly{degree}": f"Polynomial, degree {degree}" for degree in range(2, 7)},
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_POWERS = ("", "", "²", "³", "⁴", "⁵", "⁶")


def lifted_terms(lift: str, features: int) -> tuple[Term, ...]:
    """The terms that `lift` adds to this many features."""
    if lift not in LIFTS:
        raise UnknownName(f"There is no lift named {lift}: choose from {', '.join(LIFTS)}.")
    if lift == "none":
        return ()
    if lift.startswith("poly"):
        degree = int(lift.removeprefix("poly"))
        check_size(features=comb(features + degree, degree) - 1)
        return tuple(
            (factors,)
            for power in range(2, degree + 1)
            for factors in combinations_with_replacement(range(features), power)
        )
    if features != 2:
        raise BadInput(f"The {lift} lift needs two features, not {features}.")
    return (((0, 1),),) if lift == "product" else (((0, 0), (1, 1)),)


def evaluate(term: Term, features: Sequence[Any]) -> Any:
    """A term's value, from one number, fraction or array for each feature."""
    return sum(prod(features[j] for j in factors) for factors in term)


def lift(points: Floats, terms: Sequence[Term]) -> Floats:
    """`points` (n, d) with one more column for each term."""
    if not terms:
        return points
    columns = list(points.T)
    return np.array([*columns, *(evaluate(term, columns) for term in terms)]).T


def symbol(feature: int) -> str:
    """x₁ for feature 0."""
    return "x" + str(feature + 1).translate(_SUBSCRIPTS)


def symbols_for(names: Sequence[str]) -> list[str]:
    """A column that is called x2 or x₂ stays x₂ in any position; the others take what is free."""
    found = [re.fullmatch(r"x([1-9]\d{0,3})", name.translate(_DIGITS)) for name in names]
    own = [int(match[1]) - 1 if match else None for match in found]
    taken = set(own) - {None}
    if len(taken) + own.count(None) < len(names):
        return [symbol(j) for j in range(len(names))]
    free = (j for j in count() if j not in taken)
    return [symbol(next(free) if j is None else j) for j in own]


def weight_symbols(names: Sequence[str], dimension: int) -> list[str]:
    """w₂ for the feature x₂, on whichever axis it is. Lifted terms take the free numbers."""
    return [x.replace("x", "w") for x in symbols_for([*names, *[""] * (dimension - len(names))])]


def term_name(term: Term, symbols: Sequence[str]) -> str:
    return "+".join(
        "".join(symbols[j] + _POWERS[power] for j, power in Counter(factors).items())
        for factors in term
    )
