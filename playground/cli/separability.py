"""The verdicts of `fit`, as the plain values that `--json` prints."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from playground.cli.progress import watched
from playground.core.data.problem import Problem
from playground.core.separability.fewest_errors import can_count, fewest_errors
from playground.core.separability.hull_search import Verdict
from playground.core.separability.questions import against_rest, further_against_rest

# The best line's count looks at every pair of points, once for each class that overlaps.
_MOST_PAIRS = 5_000_000


def verdicts_of(problem: Problem, prove: bool) -> tuple[Verdict, ...]:
    if not problem.classes:
        return ()
    verdicts = watched("Checking separability", against_rest(problem))
    while prove and (left := [verdict for verdict in verdicts if verdict.cut_short]):
        undecided = sum(verdict.separable is None for verdict in left)
        activity = "Deciding separability" if undecided else "Finding the widest gap"
        activity += f", {undecided or len(left)} to go" * (len(verdicts) > 1)
        verdicts = watched(activity, further_against_rest(problem, verdicts))
    return verdicts


def entries(problem: Problem, verdicts: Sequence[Verdict], prove: bool) -> Iterator[dict[str, Any]]:
    train, overlapping = problem.train, sum(verdict.separable is False for verdict in verdicts)
    counts = prove or overlapping * len(train) ** 2 <= _MOST_PAIRS
    for positive, verdict in zip(problem.positives, verdicts, strict=True):
        fewest, width = 0 if verdict.separable else None, verdict.width
        countable = verdict.separable is False and can_count(problem)
        if countable and counts:
            search = fewest_errors(train.X, train.y == positive, problem.features.terms)
            fewest = int(watched("Finding the best line", search).errors)
        yield {
            "class": problem.classes[positive].name,
            "separable": verdict.separable,
            "width": width if width is not None and math.isfinite(width) else None,
            "fewest_errors": fewest,
            "exact": bool(verdict.exact),
            "cut_short": verdict.cut_short or (countable and not counts),
        }
