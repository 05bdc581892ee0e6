"""What is known about the points themselves, whatever model is trained on them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from playground.core.arrays import Floats
from playground.core.experiment import Experiment
from playground.core.fewest_errors import BestLine, can_count, fewest_errors
from playground.core.hull_search import Verdict
from playground.core.hulls import convex_hull
from playground.core.problem import Problem
from playground.core.scene import View
from playground.core.separability import against_rest, in_pairs
from playground.core.task import Task


@dataclass(frozen=True, eq=False)
class Findings:
    """A field is None until it has been computed for this very problem."""

    verdicts: tuple[Verdict, ...] | None = None  # One for each of Problem.positives.
    pairs: Mapping[tuple[int, int], Verdict] | None = None
    best_lines: tuple[BestLine, ...] | None = None  # One for each of Problem.positives.
    hulls: tuple[Floats, ...] | None = None  # One for each class, where there are two features.


def _best_lines(problem: Problem) -> Task[tuple[BestLine, ...]]:
    lines = []
    for positive in problem.positives:
        mask = problem.train.y == positive
        lines.append((yield from fewest_errors(problem.train.X, mask, problem.terms)))
    return tuple(lines)


def _hulls(problem: Problem) -> Task[tuple[Floats, ...]]:
    hulls = []
    for label in range(len(problem.classes)):
        hulls.append(convex_hull(problem.train.X[problem.train.y == label]))
        yield None
    return tuple(hulls)


SEARCHES: dict[str, Callable[[Problem], Task[Any]]] = {
    "verdicts": against_rest,
    "pairs": in_pairs,
    "hulls": _hulls,
    "best_lines": _best_lines,
}


def missing(findings: Findings, problem: Problem, view: View, experiment: Experiment) -> list[str]:
    """The fields that this view shows and that are still unknown."""
    if not problem.ready:
        return []
    needs_hulls = any(model.algorithm == "max-margin" for model in experiment.models)
    wanted = {
        "verdicts": True,
        "pairs": view.pairs and len(problem.classes) > 2,
        "hulls": problem.dimension == 2 and (view.proof or needs_hulls),
        "best_lines": can_count(problem),
    }
    return [name for name in SEARCHES if wanted[name] and getattr(findings, name) is None]


def find(problem: Problem, names: Iterable[str], findings: Findings) -> Task[Findings]:
    """`findings` with these fields filled in."""
    for name in names:
        findings = replace(findings, **{name: (yield from SEARCHES[name](problem))})
    return findings
