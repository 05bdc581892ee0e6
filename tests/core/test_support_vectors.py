import numpy as np
import pytest
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from playground.core.geometry.support_vectors import support
from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.driver import fit
from tests.core.problems import HARD_IRIS, SEPARATE, XOR, clouds, optimum, problem_of


def support_of(X, y, model):
    problem = problem_of(X, y)
    weights = fit(problem, model).steps[-1].weights
    return finish(support(problem, model, weights)), weights[0]


def duals_of(svc, X, y):
    svc.fit(X, y)
    duals = np.zeros(len(y))
    duals[svc.support_] = np.abs(svc.dual_coef_[0])
    return duals


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("C", [0.05, 1, 20])
def test_slack_and_duals_are_those_of_scikit_learn(C, class_weight, standardize):
    X, y = clouds(90, 3, classes=3)
    X, y = X * [1, 3, 0.5] + 2, (y == 0).astype(int)
    model = Model("svm", C=C, class_weight=class_weight, standardize=standardize)
    found, _ = support_of(X, y, model)
    svc = SVC(kernel="linear", C=C, tol=1e-6, class_weight=class_weight)
    X = scale(X) if standardize else X
    duals = duals_of(svc, X, y)
    assert found.dual == pytest.approx(duals, abs=1e-3 * C)
    assert np.array_equal(found.vectors, duals > 0)
    slack = np.maximum(0, 1 - (2 * y - 1) * svc.decision_function(X))
    assert found.slack == pytest.approx(slack, abs=1e-3)


def test_the_maximum_margin_has_no_slack_and_repeated_points_share_their_pull():
    # The margins are at 0 and 2, so w = 1 and each side pulls with α = 1/2.
    found, _ = support_of([-3, 0, 0, 2, 5], [0, 0, 0, 1, 1], Model("max-margin"))
    assert found.dual == pytest.approx([0, 0.25, 0.25, 0.5, 0])
    assert not found.slack.any()
    found, _ = support_of(*SEPARATE, Model("max-margin"))
    assert found.dual == pytest.approx(duals_of(SVC(kernel="linear", C=1e6, tol=1e-9), *SEPARATE))


def grid(rows):
    random = np.random.default_rng(0)
    X = random.integers(5, size=(rows, 2)).astype(float)
    return X, (X.sum(axis=1) + random.normal(size=rows) > 4).astype(int)


HIDDEN = np.random.default_rng(0).normal(size=(300, 2)), (np.arange(300) < 20).astype(int)


@pytest.mark.parametrize("points", [HARD_IRIS, XOR, grid(60), grid(3_000), HIDDEN, clouds(9, 30)])
@pytest.mark.parametrize("algorithm", ["svm", "svm-squared"])
@pytest.mark.parametrize("C", [1e-3, 1, 1e4])
def test_with_ties_the_duals_still_add_up_to_the_weights(points, algorithm, C):
    X, signs = points[0], 2 * np.array(points[1]) - 1
    found, weights = support_of(*points, Model(algorithm, C=C))
    assert (found.dual * signs) @ X == pytest.approx(weights[:-1], abs=1e-7 * found.dual.sum())
    assert found.dual @ signs == pytest.approx(0, abs=1e-7 * found.dual.sum())
    assert found.dual.min() >= 0 and not found.dual[~found.vectors].any()
    if algorithm == "svm":
        assert found.dual.max() <= C and np.all(found.dual[found.slack > 0] == C)


def test_weights_that_are_no_optimum_have_no_duals():
    model = Model("svm")
    weights = optimum(*HARD_IRIS, model).weights * 1.5
    assert finish(support(problem_of(*HARD_IRIS), model, weights)) is None
