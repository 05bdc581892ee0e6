"""How well a trained model does on some points, as the command line and Python report it."""

from dataclasses import dataclass

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Points, Problem
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO, Decision, Thresholds
from playground.core.evaluation import RocCurve, confusion
from playground.core.models.model import Model
from playground.core.objective.residuals import mean_squared_error, r_squared
from playground.core.scoring import scores
from playground.core.task import finish


@dataclass(frozen=True, eq=False)
class Measures:
    """Each is None where it does not apply, or is undefined on these points."""

    errors: int | None = None
    confusion: Ints | None = None
    auc: float | None = None
    mse: float | None = None
    r2: float | None = None


def final_decision(problem: Problem, model: Model, thresholds: Thresholds) -> Decision:
    """That of a model whose training has ended. Only two classes have a threshold."""
    return thresholds.decision(model.spec.has_probability) if len(problem.classes) == 2 else AT_ZERO


def measure(problem: Problem, weights: Floats, decision: Decision, points: Points) -> Measures:
    if not len(points):
        return Measures()
    if problem.kind is TargetKind.NUMBER:
        mse = finish(mean_squared_error(weights, points))
        return Measures(mse=mse, r2=r_squared(mse, points))
    score = scores(weights, points.X, points.reach)
    counts = confusion(points.y, decision.classes(score), len(problem.classes))
    curve = RocCurve.of(score[0], points.y == 1) if len(score) == 1 else None
    return Measures(int(counts.sum() - counts.trace()), counts, curve.auc if curve else None)
