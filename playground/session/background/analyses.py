"""What is known about the points themselves, whatever model is trained on them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.geometry.hulls import convex_hull
from playground.core.scene import View
from playground.core.separability.fewest_errors import BestLine, can_count, fewest_errors
from playground.core.separability.hull_search import Verdict
from playground.core.separability.questions import (
    against_rest,
    further_against_rest,
    further_in_pairs,
    in_pairs,
)
from playground.core.task import Task


@dataclass(frozen=True, eq=False)
class Analyses:
    """A field is None until it has been computed for this very problem."""

    verdicts: tuple[Verdict, ...] | None = None  # One for each of Problem.positives.
    pairs: Mapping[tuple[int, int], Verdict] | None = None
    best_lines: tuple[BestLine, ...] | None = None  # One for each of Problem.positives.
    hulls: tuple[Floats, ...] | None = None  # One for each class, where there are two features.
    going_on: str = ""  # The analysis that is being taken past its fixed amount of work.

    def verdicts_of(self, name: str) -> tuple[Verdict, ...]:
        """Those of "verdicts" or of "pairs", as far as they are known."""
        return tuple((self.pairs or {}).values()) if name == "pairs" else self.verdicts or ()


def _best_lines(problem: Problem) -> Task[tuple[BestLine, ...]]:
    lines = []
    for positive in problem.positives:
        mask = problem.train.y == positive
        lines.append((yield from fewest_errors(problem.train.X, mask, problem.features.terms)))
    return tuple(lines)


def _hulls(problem: Problem) -> Task[tuple[Floats, ...]]:
    hulls = []
    for label in range(len(problem.classes)):
        hulls.append(convex_hull(problem.train.X[problem.train.y == label]))
        yield None
    return tuple(hulls)


@dataclass(frozen=True)
class Analysis:
    name: str  # Its field of Analyses.
    find: Callable[[Problem], Task[Any]]
    serves: Callable[[Problem], bool] = lambda problem: True
    wanted: Callable[[View, Experiment], bool] = lambda view, experiment: True
    slow: bool = False  # A new picture does not wait for it.
    kind: TargetKind = TargetKind.CLASSES


def _shows_hulls(view: View, experiment: Experiment) -> bool:
    return view.proof or any(model.method.detail.needs_hulls for model in experiment.models)


ANALYSES = (
    Analysis("verdicts", against_rest),
    Analysis(
        "pairs", in_pairs, lambda problem: len(problem.classes) > 2, lambda view, _: view.pairs
    ),
    Analysis(
        "hulls",
        _hulls,
        lambda problem: problem.dimension == 2 and problem.features.is_direct,
        _shows_hulls,
    ),
    Analysis("best_lines", _best_lines, can_count, slow=True),
)
# Each takes one verdict further, of those that were cut short.
FURTHER: dict[str, Callable[[Problem, Any], Task[Any]]] = {
    "verdicts": further_against_rest,
    "pairs": further_in_pairs,
}


def missing(
    known: Analyses, problem: Problem, view: View, experiment: Experiment
) -> list[Analysis]:
    """Those that this view shows and that are still unknown."""
    unknown = (each for each in ANALYSES if problem.ready and getattr(known, each.name) is None)
    serving = (each for each in unknown if each.kind is problem.kind)
    return [each for each in serving if each.serves(problem) and each.wanted(view, experiment)]


def analyze(problem: Problem, wanted: Iterable[Analysis], known: Analyses) -> Task[Analyses]:
    """`known` with these filled in, one after another."""
    for analysis in wanted:
        known = replace(known, **{analysis.name: (yield from analysis.find(problem))})
    return known
