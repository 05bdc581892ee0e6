"""The automatic solvers reach the optimum: against scikit-learn, and by optimality conditions."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Lasso, RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC

from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.task import finish
from playground.core.training.driver import final, fit
from tests.core.problems import (
    HARD_IRIS,
    IRIS,
    PENALIZED,
    SEPARATE,
    clouds,
    name_of,
    optimum,
    problem_of,
)
from tests.oracle import logistic_regression


def exact_logistic(C):
    return logistic_regression(C=C, solver="newton-cholesky", tol=1e-12)


def saga(C):
    return logistic_regression(
        C=C, l1_ratio=1, solver="saga", tol=1e-10, max_iter=10**5, random_state=0
    )


def liblinear(C, penalty):
    return LinearSVC(
        penalty, C=C, dual=False, tol=1e-6, intercept_scaling=1e3, max_iter=10**5, random_state=0
    )


def weights_of(estimator):
    parts = getattr(estimator, "estimators_", [estimator])
    return np.vstack([np.c_[np.atleast_2d(e.coef_), np.ravel(e.intercept_)] for e in parts])


ORACLES = [
    (Model(), lambda C: OneVsRestClassifier(exact_logistic(C))),
    (Model(penalty="none"), lambda C: OneVsRestClassifier(exact_logistic(np.inf))),
    (Model(penalty="l1"), lambda C: OneVsRestClassifier(saga(C))),
    (Model(multiclass="softmax"), exact_logistic),
    (Model(penalty="none", multiclass="softmax"), lambda C: exact_logistic(np.inf)),
    (Model(penalty="l1", multiclass="softmax"), saga),
    (Model("svm"), lambda C: OneVsRestClassifier(SVC(kernel="linear", C=C, tol=1e-6))),
    (Model("svm-squared"), lambda C: liblinear(C, "l2")),
    (Model("svm-squared", "l1"), lambda C: liblinear(C, "l1")),
    (Model("least-squares"), lambda alpha: RidgeClassifier(alpha)),
    (Model("least-squares", "none"), lambda alpha: RidgeClassifier(0)),
]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("strength", [0.05, 3.0])
@pytest.mark.parametrize(("model", "oracle"), ORACLES, ids=[name_of(m) for m, _ in ORACLES])
def test_the_objective_is_scikit_learns(model, oracle, strength, classes):
    X, y = clouds(90, 3, classes, apart=0.8)
    problem, model = problem_of(X, y), replace(model, C=strength, alpha=strength)
    theirs = objective_value(problem, model, weights_of(oracle(strength).fit(X, y)))
    run = fit(problem, model)
    assert run.outcome.ending == "converged"
    assert run.steps[-1].objective <= theirs * (1 + 1e-9)
    assert run.steps[-1].objective == pytest.approx(theirs, rel=1e-5)


@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.3, 5])
def test_the_lasso_has_scikit_learns_weights_and_its_exact_zeros(alpha):
    X, y = HARD_IRIS
    theirs = weights_of(Lasso(alpha, tol=1e-13, max_iter=10**5).fit(X, 2 * y - 1))
    ours = optimum(X, y, Model("least-squares", "l1", alpha=alpha)).weights
    assert ours == pytest.approx(theirs, abs=1e-8)
    assert np.array_equal(ours[:, :-1] == 0, theirs[:, :-1] == 0)


@pytest.mark.parametrize("rows", [slice(None), slice(20, None), slice(30, 100)])
def test_lda_has_scikit_learns_scores(rows):
    X, y = IRIS[0][rows], IRIS[1][rows]
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    ours = optimum(X, y, Model("lda", "none")).weights
    # A row added to every class changes nothing.
    shift = (ours - weights_of(theirs))[0] if len(ours) > 1 else 0
    assert ours - shift == pytest.approx(weights_of(theirs), rel=1e-9)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_maximum_margin_is_an_svm_with_a_huge_c(standardize):
    X, y = IRIS[0][:100], IRIS[1][:100]
    widest = optimum(X, y, Model("max-margin", standardize=standardize))
    svm = optimum(X, y, Model("svm", C=1e6, standardize=standardize))
    assert widest.weights == pytest.approx(svm.weights, rel=1e-6)
    assert widest.objective == pytest.approx(svm.objective, rel=1e-6)


def hard_data():
    X, y = clouds(60, 3, seed=3)
    apart, _ = clouds(60, 3, apart=6, seed=3)
    return {
        "grams beside millimeters": (X * [4000, 1, 0.01], y),
        "separable and unscaled": (apart * [4000, 30, 1], y),
        "an offset of a million": (X + 1e6, y),
        "duplicate and constant columns": (np.c_[X, X[:, 0], np.full(60, 7.0)], y),
        "a rare class": (X, 1 * (np.arange(60) < 2)),
        "more features than rows": clouds(12, 30, apart=0.3),
        "a grid": (X.round(), y),
        "three classes": (clouds(60, 3, 3)[0] * [1000, 1, 1], np.arange(60) % 3),
    }


@pytest.mark.parametrize("model", PENALIZED, ids=name_of)
@pytest.mark.parametrize("name", hard_data())
def test_hard_data_has_one_optimum_from_any_start_at_any_strength(name, model):
    problem = problem_of(*hard_data()[name])
    far = tuple(np.random.default_rng(0).normal(size=problem.dimension + 1))
    for strength in (1e-6, 1e-2, 1e2, 1e6):
        model = replace(model.with_strength(strength), full_steps=True)
        runs = [fit(problem, replace(model, start=start)) for start in ("zero", "random", far)]
        assert {run.outcome.ending for run in runs} == {"converged"}
        values = [objective_value(problem, model, run.steps[-1].weights) for run in runs]
        assert max(values) <= min(values) * (1 + 1e-7)


@pytest.mark.parametrize("C", [1e-6, 1e-2, 1e2, 1e6])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("name", list(hard_data())[:-1])
def test_logistic_regression_meets_its_optimality_conditions_on_hard_data(name, penalty, C):
    X, y = hard_data()[name]
    *w, b = optimum(X, y, Model(penalty=penalty, C=C)).weights[0]
    w, signs = np.array(w), 2 * y - 1
    duals = C * np.exp(-np.logaddexp(0, signs * (X @ w + b)))
    centered = X - X.mean(axis=0)
    pull, slack = (duals * signs) @ centered, 1e-6 * duals @ np.abs(centered)
    assert abs(duals @ signs) <= 1e-6 * duals.sum()
    if penalty == "l2":
        assert (np.abs(pull - w) <= slack).all()
    else:
        assert (np.abs(pull - np.sign(w)) <= slack + (w == 0)).all()


@pytest.mark.parametrize("full_steps", [False, True])
@pytest.mark.parametrize("C", [1e-2, 1, 1e3])
@pytest.mark.parametrize("name", list(hard_data())[:-1])
def test_the_points_on_the_svms_margin_can_balance_it(name, C, full_steps):
    X, y = hard_data()[name]
    *w, b = fit(problem_of(X, y), Model("svm", C=C, full_steps=full_steps)).steps[-1].weights[0]
    signs, centered = 2 * y - 1, X - X.mean(axis=0)
    margins = signs * (X @ w + b)
    bounds = np.c_[C * (margins < 1 - 1e-7), C * (margins < 1 + 1e-7)]
    forces = np.vstack([centered.T * signs, signs])
    assert linprog(np.zeros(len(y)), A_eq=forces, b_eq=[*w, 0], bounds=bounds).success


@pytest.mark.parametrize("scale", [1e3, 1e6, 1e12])
@pytest.mark.parametrize("algorithm", ["svm", "svm-squared"])
def test_a_huge_c_on_large_separable_points_costs_only_the_widest_margin(algorithm, scale):
    X, y = [[0, 0], [-3, 1], [2, 1], [5, 5]], [0, 0, 1, 1]
    problem, model = problem_of(np.multiply(X, scale), y), Model(algorithm, C=1e6)
    # The nearest points are (0, 0) and (2, 1), so ½‖w‖² = 2 / 5.
    for step in (fit(problem, model).steps[-1], finish(final(problem, model))[0]):
        value = objective_value(problem, model, step.weights)
        assert value * scale**2 == pytest.approx(0.4, rel=1e-6)


@pytest.mark.parametrize("far", [1e6, 1e12])
@pytest.mark.parametrize("algorithm", ["logistic", "svm", "svm-squared"])
def test_a_far_point_on_its_own_side_changes_nothing(algorithm, far):
    X, y = SEPARATE
    with_it = fit(problem_of([*X, [far, 0]], [*y, 1]), Model(algorithm)).steps[-1]
    assert with_it.weights == pytest.approx(optimum(X, y, Model(algorithm)).weights, abs=1e-6)


def exact_ridge_objective(X, y, alpha):
    """Gaussian elimination on the normal equations, in fractions."""
    A = np.array([[*map(Fraction, row), 1, 2 * int(k) - 1] for row, k in zip(X, y, strict=True)])
    system = A.T @ A
    for j in range(X.shape[1]):
        system[j, j] += Fraction(alpha)
    while len(system) > 1:
        system = system[1:, 1:] - np.outer(system[1:, 0], system[0, 1:]) / Fraction(system[0, 0])
    return float(system[0, 0])


@pytest.mark.parametrize("alpha", [0, 1e-6, 1])
def test_least_squares_is_exact_on_the_powers_of_a_lift(alpha):
    X, y = clouds(50)
    problem = problem_of((X * 8).round() + 100, y, lift="poly5")
    model = Model("least-squares", alpha=alpha) if alpha else Model("least-squares", "none")
    run = fit(problem, model)
    assert run.outcome.ending == "converged"
    assert objective_value(problem, model, run.steps[-1].weights) == pytest.approx(
        exact_ridge_objective(problem.train.X, y, alpha), rel=1e-6
    )


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_squared_hinge_does_not_crawl_on_large_lifted_features(penalty):
    X, y = clouds(100, apart=2.5, seed=2)
    problem, model = problem_of(X * 10 + 65, y, lift="poly6"), Model("svm-squared", penalty, 1e4)
    run, (quick, outcome) = fit(problem, model), finish(final(problem, model))
    assert run.outcome.ending == outcome.ending == "converged"
    assert len(run.steps) <= 150
    assert run.steps[-1].objective / quick.objective == pytest.approx(1)


def test_without_a_penalty_repeated_columns_get_the_shortest_weights():
    X, y = clouds()
    X = np.c_[X, 3 * X[:, 0]]
    shortest = np.linalg.lstsq(X - X.mean(axis=0), 2.0 * y - 1)[0]
    ours = fit(problem_of(X, y), Model("least-squares", "none")).steps[-1].weights
    assert ours[0, :-1] == pytest.approx(shortest)


def test_where_the_svms_intercept_is_free_it_takes_the_middle_like_libsvm():
    X, y = SEPARATE
    theirs = weights_of(SVC(kernel="linear", C=0.001).fit(X, y))
    assert optimum(X, y, Model("svm", C=0.001)).weights == pytest.approx(theirs)
    assert fit(problem_of(X, y), Model("svm", C=0.001)).steps[-1].weights == pytest.approx(theirs)
