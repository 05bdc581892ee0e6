"""Can a flat boundary separate two sets of points? The answer comes with a checked proof.

Wolfe's algorithm proposes the proof, first in floats and then in ever longer decimals, until the
exact check in certificates.py accepts it. No tolerance ever decides the answer.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.lifts import Term
from playground.core.limits import BadInput
from playground.core.separability.arithmetic import FLOATS, Precision
from playground.core.separability.certificates import TwoClasses
from playground.core.separability.hull_search import (
    EXACT_FEATURES,
    WIDTH_TOLERANCE,
    Search,
    Verdict,
    meeting,
)
from playground.core.separability.work import Work, one_pass

# With more features, the slow methods are used only on a proof that is small enough for them.
_MAX_DECIMAL_VALUES = 20_000
_MAX_DIGITS = 200


def separate(
    X: Floats,
    positive: Mask,
    terms: Sequence[Term] = (),
    *,
    scale: Floats | None = None,
    hint: Ints | None = None,
) -> Work[Verdict]:
    """Whether a boundary has the `positive` rows strictly on one side and the rest on the other.

    The last columns of X are those of `terms`. With `scale`, the gap is widest, and measured,
    after multiplying the features by it. `hint` names rows that are likely to make the proof.
    """
    if positive.all() or not positive.any():
        raise BadInput("Separating needs points of two classes.")
    classes, d = TwoClasses(X, positive, terms), X.shape[1]
    scale = np.ones(d) if scale is None else scale
    search = Search(classes, scale, FLOATS)
    verdict = yield from search.run(hint)
    digits = 50
    while verdict is None and (
        d <= EXACT_FEATURES
        or (search.corral.size * d <= _MAX_DECIMAL_VALUES and digits <= _MAX_DIGITS)
    ):
        hint = search.corral.rows
        search = Search(classes, scale, Precision(digits))
        verdict = yield from search.run(hint)
        digits *= 2
    return verdict or (yield from _best_effort(search))


def _best_effort(search: Search) -> Work[Verdict]:
    """The verdict where long decimals would take too long. "Separable" is still always proved."""
    if (yield from search.clears(0)):
        return replace(search.apart(), exact=(yield from search.clears(1 - 10 * WIDTH_TOLERANCE)))
    if not search.corral.closed:
        # Floats got stuck. Whether the hulls meet does not depend on the features' scales.
        yield 4 * one_pass(search.classes.X)
        spread = np.ptp(search.classes.X, axis=0)
        even = Search(search.classes, 1 / np.where(spread > 1e-300, spread, 1), FLOATS)
        verdict = yield from even.run(None)
        if verdict and not verdict.separable:
            return verdict
        if verdict or (yield from even.clears(0)):
            verdict = even.apart()
            assert verdict.weights is not None
            width = 2 / np.hypot.reduce(verdict.weights[:-1] / search.scale)
            return replace(verdict, width=float(width), exact=False)
        search = even
    shares = search.corral.shares.astype(np.float64)
    return meeting(search.classes, search.corral.rows, shares, exact=False)
