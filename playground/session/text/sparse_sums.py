"""Sums over words or sparse features. They have thousands of terms, and name the largest few."""

import math
from collections.abc import Callable

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.encodings import WordEncoding
from playground.core.data.features import FittedFeatures
from playground.core.data.problem import Problem
from playground.core.words import counted
from playground.session.text.formatting import amount, number, short, weighted_sum

_MOST_TERMS, _MOST_CHANGES = 4, 3
_BLOCK = 256


def largest(values: Floats, count: int) -> Ints:
    """The places of the highest values above zero, highest first. Of equal ones, the earlier."""
    # They lie in the blocks with the highest peaks, and only those need sorting.
    peaks = np.maximum.reduceat(values, np.arange(0, len(values), _BLOCK))
    blocks = np.sort(np.argsort(-peaks, kind="stable")[:count])
    places = (blocks[:, None] * _BLOCK + np.arange(_BLOCK)).ravel()
    places = places[places < len(values)]
    best = places[np.argsort(-values[places], kind="stable")[:count]]
    positive: Ints = best[values[best] > 0]
    return positive


def feature_name(features: FittedFeatures, feature: int, quoted: bool = False) -> str:
    """Beside other columns, a word is always quoted, so that it is not taken for one of them."""
    encoding, k = features.owner(feature)
    name = short(encoding.name(k), 32)
    if not isinstance(encoding, WordEncoding):
        return name
    if len(features.word_columns) > 1:
        return f"“{name}” in {short(encoding.column, 16)}"
    return f"“{name}”" if quoted or len(features.columns) > 1 else name


def equation(
    features: FittedFeatures,
    weights: Floats,
    digits: int,
    most: int,
    written: Callable[[float, int], str],
) -> str:
    """Such as 2.66 “great” − 2.24 “not” + … − 0.26."""
    chosen = largest(np.abs(weights[:-1]), most + 1)
    factors = [f" {_factor(features, j)}" for j in chosen.tolist()]
    return weighted_sum(weights[[*chosen, -1]], factors, digits, most, written)


def total(problem: Problem, weights: Floats, x: Floats, score: float) -> str:
    """Such as 2.66 (great) + 1.18 (sound × 2) − 0.31 (5 more) − 0.26 (b) = 3.27."""
    present = np.flatnonzero(x)
    terms = weights[present] * x[present]
    count = np.count_nonzero(terms)
    chosen = largest(np.abs(terms), _MOST_TERMS + (count == _MOST_TERMS + 1))
    parts = [(float(terms[k]), _times(problem, int(present[k]), x[present[k]])) for k in chosen]
    if count > len(chosen):
        parts.append((float(np.delete(terms, chosen).sum()), f"{count - len(chosen):,} more"))
    parts.append((float(weights[-1]), "b"))
    written = number if problem.classes else amount
    shown = math.fsum(float(written(v).replace("−", "-").replace(",", "")) for v, _ in parts)
    text = " ".join(
        _unbroken(f"{'−' if v < 0 else '+'} {written(abs(v))} ({name})") for v, name in parts
    )
    sign = "=" if written(round(shown, 12)) == written(score) else "≈"
    return f"{'−' * (text[0] == '−')}{text[2:]} {_unbroken(f'{sign} {written(score)}')}"


def changes(features: FittedFeatures, old: Floats, new: Floats) -> str:
    """Such as 2 weights change: “good” 0 → 1, “case” 1 → 2, and b goes 0 → 1."""
    sizes = np.abs(new[:-1] - old[:-1])
    count = int(np.count_nonzero(sizes))
    b = _unbroken(f"b goes {number(old[-1])} → {number(new[-1])}")
    if not count:
        return f"only {b}"
    each = [
        _unbroken(f"{feature_name(features, j, True)} {number(old[j])} → {number(new[j])}")
        for j in largest(sizes, _MOST_CHANGES).tolist()
    ]
    listing = ", ".join(each + ["…"] * (count > len(each)))
    return f"{counted(count, 'weight')} change{'s' * (count == 1)} ({listing}), and {b}"


def extent(problem: Problem) -> str:
    """Such as 1,863 words."""
    return counted(problem.dimension, "word" if _only_words(problem) else "feature")


def sparsity(problem: Problem) -> str:
    """Of the training rows. Nothing for a dense X."""
    if not (problem.features.is_sparse and problem.ready):
        return ""
    share = 100 * problem.train.zero_share
    digits = next((n for n in range(1, 9) if round(share, n) < 100), 0)
    what = "counts" if _only_words(problem) else "values"
    return f"{extent(problem)} · {round(share, digits):.10g}% of the {what} are zero"


def _only_words(problem: Problem) -> bool:
    return len(problem.features.word_columns) == len(problem.features.columns) == 1


def _factor(features: FittedFeatures, feature: int) -> str:
    name = feature_name(features, feature, quoted=True)
    return f"[{name}]" if features.owner(feature)[0].levels else name


def _times(problem: Problem, feature: int, value: float) -> str:
    name = feature_name(problem.features, feature)
    return name if value == 1 else f"{name} × {amount(value)}"


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
