"""The verdicts of a problem, within a fixed amount of work, and how to go on from there.

Where Wolfe's algorithm would take too much of that work, the rest goes to a search for identical
rows, and for any boundary at all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from playground.core.arrays import Ints
from playground.core.data.problem import Problem
from playground.core.matrix import is_sparse
from playground.core.separability import sparse_search
from playground.core.separability.boundary_search import any_boundary
from playground.core.separability.certificates import TwoClasses
from playground.core.separability.hull_search import UNDECIDED, Verdict, coinciding
from playground.core.separability.shortcuts import identical_rows
from playground.core.separability.verdicts import separate
from playground.core.separability.work import Work, one_pass, within
from playground.core.task import Task, silently

WORK = 1_600_000_000  # For all the classes together, or all the pairs.
_LEAST_SHARE = 100  # Each of hundreds of pairs still gets this part of it.

Pairs = Mapping[tuple[int, int], Verdict]


@dataclass(frozen=True, eq=False)
class _Question:
    """Is one class separable from another, or from all the rest?"""

    problem: Problem
    positive: int
    negative: int | None = None

    def answer(self, allowance: int) -> Work[Verdict]:
        classes, rows = yield from self._classes()
        attempt = _sparse_attempt if is_sparse(classes.X) else _dense_attempt
        verdict = yield from attempt(classes, allowance - self.preparation)
        return verdict if rows is None else verdict.of_rows(rows)

    def further(self, known: Verdict) -> Work[Verdict]:
        classes, rows = yield from self._classes()
        if is_sparse(classes.X):
            search = sparse_search.measure if known.separable else sparse_search.decide
            verdict = yield from search(classes.X, classes.positive)
        else:
            verdict = yield from separate(classes.X, classes.positive, classes.terms)
            if known.separable is not None and verdict.separable != known.separable:
                return replace(known, cut_short=False)  # A proof outweighs floating point.
        return verdict if rows is None else verdict.of_rows(rows)

    @property
    def preparation(self) -> int:
        """The work of picking the rows."""
        train = self.problem.train
        if self.negative is None:
            return len(train)
        count = sum(self.problem.class_counts[k] for k in (self.negative, self.positive))
        return 2 * len(train) + 8 * one_pass(train.X) * count // len(train)

    def _classes(self) -> Work[tuple[TwoClasses, Ints | None]]:
        yield self.preparation
        X, y, terms = self.problem.train.X, self.problem.train.y, self.problem.features.terms
        if self.negative is None:
            return TwoClasses(X, y == self.positive, terms), None
        rows = np.flatnonzero((y == self.negative) | (y == self.positive))
        X = X[rows] if is_sparse(X) else X.T.take(rows, axis=1).T
        return TwoClasses(X, y[rows] == self.positive, terms), rows


def against_rest(problem: Problem) -> Task[tuple[Verdict, ...]]:
    """One verdict for each of `problem.positives`; none without two classes."""
    positives = problem.positives if problem.ready else ()
    return (yield from _shared([_Question(problem, k) for k in positives]))


def in_pairs(problem: Problem) -> Task[Pairs]:
    """A verdict for each two classes i < j, with j as the positive side."""
    pairs = list(combinations(range(len(problem.classes)), 2))
    verdicts = yield from _shared([_Question(problem, j, i) for i, j in pairs])
    return dict(zip(pairs, verdicts, strict=True))


def further_against_rest(problem: Problem, known: Sequence[Verdict]) -> Task[tuple[Verdict, ...]]:
    """Take one verdict that was cut short further, whatever that costs."""
    return _further([_Question(problem, k) for k in problem.positives], known)


def further_in_pairs(problem: Problem, known: Pairs) -> Task[Pairs]:
    questions = [_Question(problem, j, i) for i, j in known]
    verdicts = yield from _further(questions, list(known.values()))
    return dict(zip(known, verdicts, strict=True))


def _further(questions: Sequence[_Question], known: Sequence[Verdict]) -> Task[tuple[Verdict, ...]]:
    """Every answer comes before any width."""
    unfinished = (k for k, verdict in enumerate(known) if verdict.cut_short)
    k = min(unfinished, key=lambda k: known[k].separable is not None)
    verdict = yield from silently(questions[k].further(known[k]))
    return (*known[:k], verdict, *known[k + 1 :])


def _shared(questions: Sequence[_Question]) -> Task[tuple[Verdict, ...]]:
    """Each gets an even share of what is left. The hard ones then get what the easy ones spared."""
    left = total = max(WORK, len(questions) * WORK // _LEAST_SHARE)
    verdicts, had = [UNDECIDED] * len(questions), [0] * len(questions)
    for _ in range(2):
        waiting = [k for k, v in enumerate(verdicts) if v.cut_short and v.separable is None]
        for done, k in enumerate(waiting):
            allowance = left // (len(waiting) - done)
            if allowance <= max(had[k], questions[k].preparation):
                continue
            had[k], work = allowance, questions[k].answer(allowance)
            try:
                while True:
                    left -= next(work)
                    yield 1 - left / total
            except StopIteration as stop:
                verdicts[k] = stop.value
    return tuple(verdicts)


def _dense_attempt(classes: TwoClasses, allowance: int) -> Work[Verdict]:
    """Wolfe's algorithm finds the width too, so it gets most of the work if it has a chance."""
    n, d = classes.X.shape
    share = allowance * (4 if min(n, d) ** 2 * d < allowance else 1) // 5
    verdict = yield from within(share, separate(classes.X, classes.positive, classes.terms))
    return verdict or (yield from within(allowance - share, _without_width(classes))) or UNDECIDED


def _without_width(classes: TwoClasses) -> Work[Verdict]:
    if (pair := (yield from identical_rows(classes.X, classes.positive))) is not None:
        return replace(coinciding(pair), nearest=classes.X[pair])
    found = yield from any_boundary(classes)
    return found if isinstance(found, Verdict) else UNDECIDED


def _sparse_attempt(classes: TwoClasses, allowance: int) -> Work[Verdict]:
    """The width costs far more than the answer, so it is found at once only where it is cheap."""
    X, positive, share = classes.X, classes.positive, allowance // 8
    verdict = yield from within(allowance - share, sparse_search.decide(X, positive))
    if verdict and verdict.separable:
        return (yield from within(share, sparse_search.measure(X, positive))) or verdict
    return verdict or UNDECIDED
