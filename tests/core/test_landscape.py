import numpy as np
import pytest
from sklearn.metrics import log_loss

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.geometry.landscape import Slice, Surface, summarize
from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.driver import fit

BOX = ((-3.0, 4.0), (-2.0, 2.5))


def problem_of(rows, features, classes):
    random = np.random.default_rng(1)
    y = np.arange(rows) % classes
    X = random.normal(size=(rows, features)) + random.normal(size=(classes, features))[y]
    X = X * np.arange(1, features + 1) + 5
    names = [f"f{j}" for j in range(features)]
    return prepare(
        Experiment(
            Dataset.of("t", names, "ABC"[:classes], X, y), Features(tuple(range(features)))
        ).selection
    )


def textbook_objective(problem, model, weights):
    X, y = problem.train.X, problem.train.y
    w = weights[:, :-1] * (X.std(axis=0) if model.standardize else 1)
    score = X @ weights[:, :-1].T + weights[:, -1]
    penalty = {"l2": (w**2).sum() / 2, "l1": abs(w).sum(), "none": 0}[model.penalty]
    if model.multiclass == "softmax":
        chances = np.exp(score) / np.exp(score).sum(axis=1, keepdims=True)
        return penalty + model.C * log_loss(y, chances, normalize=False)
    labels = np.where(y[:, None] == ([1] if len(weights) == 1 else range(len(weights))), 1, -1)
    if model.algorithm == "least-squares":
        squares = ((labels - score) ** 2).sum()
        lasso = squares / (2 * len(y)) + model.alpha * penalty
        return lasso if model.penalty == "l1" else squares + 2 * model.alpha * penalty
    hinge = np.maximum(0, 1 - labels * score)
    losses = {"logistic": np.logaddexp(0, -labels * score), "svm": hinge, "svm-squared": hinge**2}
    return penalty + model.C * losses[model.algorithm].sum()


CASES = [
    (Model(C=3), 2, 2),
    (Model(penalty="none"), 1, 2),
    (Model(penalty="l1", standardize=True), 5, 2),
    (Model(multiclass="softmax", C=0.5), 3, 3),
    (Model("svm", standardize=True), 1, 3),
    (Model("svm-squared", "l1", C=0.2), 3, 3),
    (Model("least-squares", alpha=4), 2, 3),
    (Model("least-squares", "l1", alpha=0.1, standardize=True), 4, 2),
]


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("model", "features", "classes"), CASES)
def test_the_surface_is_the_objective_and_the_step_lies_on_it(model, features, classes, quick):
    problem = problem_of(45, features, classes)
    step = fit(problem, model).steps[6]
    cut = Slice(finish(summarize(problem)), model, step.weights, row=len(step.weights) - 1)
    surface = finish(cut.surface(((-0.7, 0.8), (-0.5, 0.6)), 2, quick))

    assert surface.here == pytest.approx(textbook_objective(problem, model, step.weights))
    assert surface.here == pytest.approx(step.objective)
    assert cut.row_at(*cut.here) == pytest.approx(step.weights[-1])
    for i, j in ((0, 0), (5, 17), (-1, 8), (9, -1)):
        weights = np.vstack([step.weights[:-1], cut.row_at(surface.xs[j], surface.ys[i])])
        assert surface.heights[i, j] == pytest.approx(textbook_objective(problem, model, weights))


def test_the_optimum_is_the_lowest_point_of_its_slice():
    problem, model = problem_of(60, 4, 2), Model(standardize=True)
    cut = Slice(finish(summarize(problem)), model, fit(problem, model).steps[-1].weights)
    surface = finish(cut.surface(BOX, 2))
    assert surface.here == surface.heights.min()


@pytest.mark.parametrize(("penalty", "order"), [("l1", 1), ("l2", 2)])
def test_the_ball_holds_the_penalty_of_standardized_weights_still(penalty, order):
    problem, weights = problem_of(30, 2, 2), np.array([[0.3, -0.8, 1.0]])
    cut = Slice(finish(summarize(problem)), Model(penalty=penalty, standardize=True), weights)
    spread = problem.train.X.std(axis=0)
    sizes = [np.linalg.norm(cut.row_at(x, y)[:2] * spread, order) for x, y in cut.ball()]
    assert sizes == pytest.approx([np.linalg.norm(weights[0, :2] * spread, order)] * len(sizes))


def test_many_points_all_count_in_the_full_surface_and_few_stand_in_for_a_quick_one():
    problem, model, weights = problem_of(9_000, 2, 2), Model("svm"), np.array([[0.1, 0.2, -1.0]])
    cut = Slice(finish(summarize(problem)), model, weights)
    truth = textbook_objective(problem, model, weights)
    full, quick = (finish(cut.surface(BOX, 2, quick)) for quick in (False, True))
    assert (full.points, full.here) == (9_000, pytest.approx(truth))
    assert quick.points < 200
    assert quick.here == pytest.approx(truth, rel=0.2)


def test_the_contours_of_a_round_bowl_are_circles():
    xs, ys = np.linspace(-4, 4, 41), np.linspace(-3, 3, 31)
    surface = Surface(xs, ys, 7 + xs**2 + ys[:, None] ** 2, 7.0, 1)
    below, (inner,), (outer,) = surface.contours([6, 8, 11])
    assert below == []
    assert np.hypot(*inner.T) == pytest.approx(1, abs=0.01)
    assert np.hypot(*outer.T) == pytest.approx(2, abs=0.01)
