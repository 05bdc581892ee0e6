"""Each method takes the steps that its textbook gives, and each fast path ends where it would."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.solvers.exact import svm
from playground.core.training.driver import fit
from playground.files.builtin import BUILT_IN
from tests.core.problems import (
    EVERY_MODEL,
    HARD_IRIS,
    IRIS,
    SEPARATE,
    WITH_A_LOSS,
    clouds,
    name_of,
    optimum,
    problem_of,
)

PERCEPTRON = Model("perceptron", "none")
LDA = Model("lda", "none")


@pytest.mark.parametrize("data", [HARD_IRIS, clouds(3000, 12, apart=0.8)])
def test_the_perceptron_matches_the_plain_loop_in_exact_arithmetic(data):
    X, y = data[0].round(6), data[1]
    A = np.array([[*map(Decimal, map(str, point)), 1] for point in X.tolist()])
    v, expected = 0 * A[0], []
    while len(expected) < 150:
        for i, (point, sign) in enumerate(zip(A, (2 * y - 1).tolist(), strict=True)):
            if sign * (v @ point) <= 0:
                v = v + Decimal("0.5") * sign * point
                expected.append(((i,), v.astype(float).tolist()))
    steps = fit(problem_of(X, y), replace(PERCEPTRON, rate=0.5, max_steps=150)).steps[1:]
    assert [(step.detail.points, step.weights[0].tolist()) for step in steps] == expected[:150]


def test_the_perceptron_ends_on_scikit_learns_weights():
    X, y = IRIS[0][:100], IRIS[1][:100]
    theirs = Perceptron(shuffle=False, tol=None).fit(X, y)
    typed = np.r_[theirs.coef_[0], theirs.intercept_].round(12)  # Its sums pile up rounding.
    assert optimum(X, y, PERCEPTRON).weights[0].tolist() == typed.tolist()


def test_a_shuffled_perceptron_still_updates_on_the_point_in_focus():
    X, y = IRIS
    run = fit(problem_of(X, y), replace(PERCEPTRON, shuffle=True, max_steps=60))
    for before, after in pairwise(run.steps):
        for k, i in enumerate(after.detail.points):
            update = np.r_[X[i], 1] * (1 if y[i] == k else -1) * (i >= 0)
            assert after.weights[k] - before.weights[k] == pytest.approx(update)
    assert run.steps[-1].detail.points[0] == -1
    assert run.steps[1].detail.points != (0, 0, 0)


def test_the_perceptron_remembers_its_first_best_step():
    steps = fit(problem_of(*HARD_IRIS), replace(PERCEPTRON, max_steps=300)).steps
    errors = [step.errors for step in steps]
    assert [step.best for step in steps] == [np.argmin(errors[: k + 1]) for k in range(301)]


def test_the_perceptron_draws_no_line_from_rounding_noise():
    steps = fit(problem_of([0.1, 0.2, 0.3], [1, 1, 0]), replace(PERCEPTRON, max_steps=200)).steps
    assert all(abs(step.weights[0, 0]) > 0.05 or step.weights[0, 0] == 0 for step in steps)


def test_gradient_descent_on_the_mean_squared_error_is_the_textbooks():
    A, y, v = np.c_[SEPARATE[0], np.ones(8)], 2 * np.array(SEPARATE[1]) - 1, np.array([-1.0, 1, 0])
    model = Model("least-squares", "none", solver="gd", rate=0.03, start=tuple(v), max_steps=20)
    for step in fit(problem_of(*SEPARATE), model).steps:
        assert step.weights[0] == pytest.approx(v, rel=1e-12)
        v = v - 0.03 * 2 * A.T @ (A @ v - y) / 8


def test_sgd_follows_the_gradient_of_the_point_in_focus():
    X, y = HARD_IRIS
    steps = fit(problem_of(X, y), Model(C=2, solver="sgd", rate=0.01, max_steps=100)).steps
    for before, after in pairwise(steps):
        (i,), v = after.detail.points, before.weights[0]
        point = np.r_[X[i], 1] * (2 * y[i] - 1)
        gradient = -point / (1 + np.exp(point @ v)) + np.r_[v[:-1], 0] / (2 * 100)
        assert after.weights[0] == pytest.approx(v - 0.01 * gradient)
    assert sorted(step.detail.points[0] for step in steps[1:]) == list(range(100))
    assert steps[-1].passes == 1


@pytest.mark.parametrize("model", [m for m in EVERY_MODEL if m.solver != "auto"], ids=name_of)
def test_the_textbook_methods_approach_the_optimum_with_their_own_rates(model):
    X, y = clouds(24, classes=3 if model.multiclass == "softmax" else 2, apart=0.7)
    model = replace(model, alpha=0.05, standardize=True, max_steps=1500)
    run, best = fit(problem_of(X, y), model), optimum(X, y, replace(model, solver="auto"))
    exact = model.solver != "sgd" and model.algorithm != "svm"
    assert run.outcome.ending == "converged" or not exact
    slack = 1e-6 if run.outcome.ending == "converged" else 0.1
    assert run.steps[-1].objective == pytest.approx(best.objective, rel=slack)


@pytest.mark.parametrize("solver", ["gd", "sgd", "sag"])
@pytest.mark.parametrize("algorithm", ["logistic", "least-squares", "svm-squared"])
def test_the_automatic_rate_suits_features_of_any_size_and_keeps_the_optimum(algorithm, solver):
    X, y = clouds(60, 3)
    X = X * [1000, 1, 1e-4] + [4000, -50, 0]
    last = fit(problem_of(X, y), Model(algorithm, solver=solver, max_steps=3000)).steps[-1]
    best = optimum(X, y, Model(algorithm))
    assert last.objective == pytest.approx(best.objective, rel=0.05 if solver == "sgd" else 1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_the_svm_proves_its_answer_on_the_powers_of_large_features(seed):
    problem = prepare(Experiment(BUILT_IN["penguins"].load(), Features((0, 3), "poly4")).selection)
    assert fit(problem, Model("svm"), seed).outcome.ending == "converged"


def test_proximal_steps_give_exact_zeros():
    model = Model(penalty="l1", C=0.1, solver="gd", standardize=True, max_steps=100)
    assert np.count_nonzero(fit(problem_of(*HARD_IRIS), model).steps[-2].weights[0, :-1]) < 4


def test_a_tiny_gradient_is_not_taken_for_convergence():
    X, y = clouds()
    model = Model("least-squares", "none", solver="gd", rate=0.1, max_steps=300)
    assert fit(problem_of(X * [1, 1e-9], y), model).outcome.ending == "step-limit"


@pytest.mark.parametrize("solver", ["sgd", "sag"])
def test_many_points_go_in_mini_batches(solver):
    X, y = clouds(3000)
    last = fit(problem_of(X, y), Model(solver=solver, max_steps=500)).steps[-1]
    assert last.detail is None
    assert last.objective == pytest.approx(optimum(X, y, Model()).objective, rel=0.02)


def test_lda_shows_its_stages_in_the_datas_units():
    X, y = IRIS
    start, *steps = fit(problem_of(X, y), replace(LDA, standardize=True)).steps
    assert start.detail is None
    assert [s.detail.stage for s in steps] == ["means", "covariance", "direction", "threshold"]
    assert [s.weights.any() for s in steps] == [False, False, True, True]
    means = np.array([X[y == k].mean(axis=0) for k in range(3)])
    assert steps[0].detail.means == pytest.approx(means)
    assert steps[0].detail.covariance is None
    assert steps[1].detail.covariance == pytest.approx(np.cov((X - means[y]).T, bias=True))


def test_lda_keeps_the_direction_in_which_no_class_spreads():
    w1, w2, b = optimum([[0.1, 0], [0.1, 3], [0.7, 1], [0.7, 5]], [0, 0, 1, 1], LDA).weights[0]
    assert (w2 / w1, -b / w1) == pytest.approx((0, 0.4), abs=1e-5)


def test_the_maximum_margin_steps_hold_the_hulls_points():
    X = np.array([[0, 0], [0, 40], [-5, 0], [2, 20], [6, 0]])
    last = fit(problem_of(X, [0, 0, 0, 1, 1]), Model("max-margin", standardize=True)).steps[-1]
    assert last.detail.pairs == pytest.approx(np.array([[[0, 20], [2, 20]]]))


def many_points():
    X, y = clouds(24_000, apart=0.7)
    return {
        "overlapping": (X, y),
        "separable": clouds(24_000, apart=15),
        "a rare class": (X, 1 * (np.arange(24_000) < 3)),
        "a grid": (X.round(), y),
    }


@pytest.mark.parametrize("model", [m for m in WITH_A_LOSS if m.algorithm != "svm"], ids=name_of)
@pytest.mark.parametrize("name", ["overlapping", "a rare class"])
def test_newtons_head_start_ends_where_the_plain_method_does(name, model):
    X, y = many_points()[name]
    X, y = X[:8000], (y + 2 * (np.arange(len(y)) % 7 == 6) * (y == 0))[:8000]
    problem = problem_of(X, y)
    quick, plain = optimum(X, y, model), fit(problem, model).steps[-1]
    assert quick.objective == pytest.approx(plain.objective, rel=1e-9)
    assert quick.objective == pytest.approx(objective_value(problem, model, quick.weights), 1e-9)


@pytest.mark.parametrize("name", many_points())
def test_the_svms_working_set_ends_where_the_plain_method_does(name, monkeypatch):
    X, y = many_points()[name]
    watched = fit(problem_of(X, y), Model("svm"))
    quick = optimum(X, y, Model("svm"))
    monkeypatch.setattr(svm, "first_size", lambda inputs: len(y))
    monkeypatch.setattr(svm, "_can_pivot", lambda inputs: False)
    plain = optimum(X, y, Model("svm"))
    assert watched.outcome.ending == "converged"
    for step in (watched.steps[-1], quick):
        assert step.objective == pytest.approx(plain.objective, rel=1e-9)
        assert step.weights == pytest.approx(plain.weights, abs=1e-6)
