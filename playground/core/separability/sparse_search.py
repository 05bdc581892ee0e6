"""The verdict on a sparse X, which stays sparse. What cannot be proved is left undecided.

The first of these that gives an exact proof decides: two identical rows of different classes; a
class that runs out of contested rows; a boundary that passes the check on those rows; the dense
method on the rows that the best try gets wrong, as far as they use only the most common features.
"""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.limits import MAX_FEATURES
from playground.core.matrix import Sparse, dense, sparse, with_values
from playground.core.separability.boundary_search import SEPARABLE, any_boundary, widest_gap
from playground.core.separability.certificates import TwoClasses
from playground.core.separability.hull_search import EXACT_FEATURES, UNDECIDED, Verdict, coinciding
from playground.core.separability.shortcuts import contested_rows, identical_rows
from playground.core.separability.verdicts import separate
from playground.core.separability.work import ELEMENT, ROUND, Work, one_pass

_BLOCK = 2_000_000  # The most values, of rows that may make a proof, to write out with their zeros.


def decide(X: Sparse, positive: Mask) -> Work[Verdict]:
    """Whether the classes are separable. The widest gap is left to `measure`."""
    if (pair := (yield from identical_rows(X, positive))) is not None:
        return coinciding(pair)
    rows = yield from contested_rows(X, positive)
    if positive[rows].all() or not positive[rows].any():
        return SEPARABLE
    classes = yield from _part(X, positive, rows)
    found = yield from _among_common_features(classes, EXACT_FEATURES)
    if found:
        return found.of_rows(rows)
    stuck = yield from any_boundary(classes)
    if isinstance(stuck, Verdict):
        return stuck
    everyone, rows = len(rows), rows[stuck]
    classes = yield from _part(X, positive, rows)
    for count in (EXACT_FEATURES, MAX_FEATURES // 4, MAX_FEATURES):
        found = yield from _among_common_features(classes, count)
        if found and (not found.separable or len(rows) == everyone):
            return found.of_rows(rows)
        if count >= classes.X.shape[1]:
            break
    return replace(UNDECIDED, cut_short=False)


def measure(X: Sparse, positive: Mask) -> Work[Verdict]:
    """The widest gap between classes that are known to be separable."""
    return (yield from widest_gap((yield from _part(X, positive, np.arange(len(positive))))))


def _part(X: Sparse, positive: Mask, rows: Ints) -> Work[TwoClasses]:
    """These rows, with only the features that they have, the most common first."""
    yield 6 * one_pass(X) * len(rows) // len(positive) + 30 * X.shape[1] + 3 * ROUND
    part = X[rows]
    counts = np.ones(len(rows)) @ with_values(part, np.ones(part.nnz))
    place = np.empty(len(counts), dtype=part.indices.dtype)
    place[np.argsort(-counts, kind="stable")] = np.arange(len(counts))
    shape = len(rows), max(1, int(np.count_nonzero(counts)))
    return TwoClasses(
        sparse(part.data, place[part.indices], part.indptr, shape=shape), positive[rows]
    )


def _among_common_features(classes: TwoClasses, count: int) -> Work[Verdict | None]:
    """What the rows that have only the first `count` features prove about all the rows."""
    X, count = classes.X, min(count, classes.X.shape[1])
    yield 3 * one_pass(X) + ROUND
    others = with_values(X, np.abs(X.data)) @ (1.0 * (np.arange(X.shape[1]) >= count))
    rows = np.flatnonzero(others == 0)
    rows = rows[:: 1 + len(rows) * count // _BLOCK]
    positive = classes.positive[rows]
    if positive.all() or not positive.any():
        return None
    yield ELEMENT * len(rows) * count
    verdict = yield from separate(dense(X[rows][:, :count]), positive)
    if verdict.separable:
        return SEPARABLE if len(rows) == X.shape[0] else None
    return replace(verdict.of_rows(rows), nearest=UNDECIDED.nearest) if verdict.exact else None
