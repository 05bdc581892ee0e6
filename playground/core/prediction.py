"""What a model says about points: their scores, their class or number, and how sure it is."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Targets
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.decision import Decision
from playground.core.matrix import Matrix
from playground.core.models.model import Model
from playground.core.objective.losses import LARGEST_EXPONENT
from playground.core.scoring import scores


@dataclass(frozen=True, eq=False)
class Predictions:
    scores: Floats  # (rows of weights, n)
    predicted: Targets  # (n,) indices into Problem.classes, or numbers
    probabilities: Floats | None  # (classes, n), where the model has them


def predict(
    problem: Problem, model: Model | None, weights: Floats, X: Matrix, decision: Decision
) -> Predictions:
    """`model` is None for weights whose scores have no scale, such as the user's own line."""
    score = scores(weights, X)
    if problem.kind is TargetKind.NUMBER:
        return Predictions(score, score[0], None)
    chances = None
    if model and model.spec.has_probability:
        chances = probabilities(score, model.fits_together(len(problem.classes)))
    return Predictions(score, decision.classes(score), chances)


def probabilities(score: Floats, together: bool) -> Floats:
    """Of each class (classes, n). One-vs-rest sigmoids are scaled to add up to 1."""
    if len(score) == 1:
        score = np.vstack([np.zeros_like(score), score])
    elif not together:
        score = np.minimum(score, 0) - np.log1p(np.exp(-np.minimum(abs(score), LARGEST_EXPONENT)))
    shares = np.exp(np.maximum(score - score.max(axis=0), -LARGEST_EXPONENT))
    chances: Floats = shares / shares.sum(axis=0)
    return chances
