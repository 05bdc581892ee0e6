from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.preprocessing import scale

from playground.core.data.target import TargetKind
from playground.core.geometry.landscape import Slice, summarize
from playground.core.limits import BadInput
from playground.core.models.algorithms import ALGORITHMS, SOLVERS
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.models.options import with_options
from playground.core.objective.residuals import r_squared, rms_error
from playground.core.task import finish
from playground.core.training.custom_solver import custom_algorithm
from playground.core.training.driver import final, fit
from tests.core.problems import name_of, number_problem, slope_with_noise

NUMBER, CLASSES = TargetKind.NUMBER, TargetKind.CLASSES
PLAIN = Model("least-squares", "none")
RIDGE, LASSO = Model("least-squares", alpha=20), Model("least-squares", "l1", alpha=0.3)
MODELS = [PLAIN, RIDGE, LASSO]
EVERY = [replace(model, solver=solver) for model in MODELS for solver in SOLVERS]


def theirs(model, X, y):
    estimator = {
        "none": LinearRegression(),
        "l2": Ridge(model.alpha, solver="svd"),
        "l1": Lasso(model.alpha, tol=1e-13, max_iter=100_000),
    }[model.penalty].fit(X, y)
    return np.append(estimator.coef_, estimator.intercept_)


def last(X, y, model, lift="none"):
    run = fit(number_problem(X, y, lift), model)
    assert run.outcome.ending == "converged"
    return run.steps[-1]


@pytest.mark.parametrize("model", [m for m in EVERY if m.solver != "sgd"], ids=name_of)
def test_the_weights_are_those_of_scikit_learn_to_five_digits(model):
    X, y = slope_with_noise(30, 3)
    ours, expected = last(X, y, model).weights[0], theirs(model, X, y)
    assert ours == pytest.approx(expected, rel=1e-5, abs=1e-5)
    assert np.array_equal(ours == 0, expected == 0)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("rows", [50, 6_000])
@pytest.mark.parametrize("model", MODELS, ids=name_of)
def test_few_points_and_many_give_the_exact_answer(model, rows, standardize):
    X, y = slope_with_noise(rows, 4)
    problem, model = number_problem(X, y), replace(model, standardize=standardize)
    expected = theirs(model, scale(X) if standardize else X, y)
    if standardize:
        expected[:-1] /= X.std(axis=0)
        expected[-1] -= expected[:-1] @ X.mean(axis=0)
    for step in (finish(final(problem, model))[0], last(X, y, model)):
        assert step.weights[0] == pytest.approx(expected, rel=1e-9)
        assert step.objective == pytest.approx(objective_value(problem, model, step.weights), 1e-10)
        misses = y - X @ expected[:-1] - expected[-1]
        assert step.mse == pytest.approx(np.mean(misses**2), 1e-9)


@pytest.mark.parametrize("model", EVERY, ids=name_of)
def test_every_step_has_its_true_errors_and_objective(model):
    problem = number_problem(*slope_with_noise(), test_share=0.25)
    train, test = problem.train, problem.test
    for step in fit(problem, replace(model, max_steps=12)).steps:
        w, b = step.weights[0, :-1], step.weights[0, -1]
        squares = ((train.y - train.X @ w - b) ** 2).sum()
        objective = {
            "none": squares,
            "l2": squares + 20 * w @ w,
            "l1": squares / (2 * len(train)) + 0.3 * np.abs(w).sum(),
        }[model.penalty]
        assert step.objective == pytest.approx(objective)
        assert objective_value(problem, model, step.weights) == pytest.approx(objective)
        assert (step.errors, step.test_errors) == (0, 0)
        for mse, points in ((step.mse, train), (step.test_mse, test)):
            assert rms_error(mse) ** 2 == pytest.approx(
                mean_squared_error(points.y, points.X @ w + b)
            )
            assert r_squared(mse, points) == pytest.approx(r2_score(points.y, points.X @ w + b))


def test_gradient_descent_with_a_typed_rate_is_the_textbook_loop():
    X, y = slope_with_noise()
    run = fit(
        number_problem(X, y), replace(PLAIN, solver="gd", rate=0.005, start="zero", max_steps=50)
    )
    A, v = np.column_stack([X, np.ones(len(y))]), np.zeros(3)
    assert not run.steps[0].weights.any()
    for step in run.steps[1:]:
        v = v - 0.005 * 2 * A.T @ (A @ v - y) / len(y)
        assert step.weights[0] == pytest.approx(v)
    assert run.outcome.ending == "step-limit"


@pytest.mark.parametrize("solver", ["gd", "sgd", "sag"])
@pytest.mark.parametrize("size", [1e-9, 1e45])
def test_a_rate_that_is_too_large_diverges(solver, size):
    X, y = slope_with_noise()
    run = fit(number_problem(X, y * size), replace(PLAIN, solver=solver, rate=10))
    assert run.outcome.ending == "diverged"
    assert all(np.isfinite([step.mse, step.objective]).all() for step in run.steps)


@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9), (1e-9, -1e-3)])
@pytest.mark.parametrize("model", EVERY, ids=name_of)
def test_the_whole_run_follows_the_scale_and_the_offset_of_y(model, factor, offset):
    X, y = slope_with_noise(20)
    model = replace(model, max_steps=300)
    plain = fit(number_problem(X, y), model)
    if model.penalty == "l1":
        model = model.with_strength(model.alpha * factor)
    moved = fit(number_problem(X, y * factor + offset), model)
    assert moved.outcome == plain.outcome
    for k in (0, 7, -1):
        back = (moved.steps[k].weights[0] - [0, 0, offset]) / factor
        assert back == pytest.approx(plain.steps[k].weights[0], abs=2e-5)


@pytest.mark.parametrize("rows", [20, 6_000])
@pytest.mark.parametrize("seed", range(3))
def test_the_random_start_is_among_the_points_and_tilted_the_wrong_way(seed, rows):
    X, y = slope_with_noise(rows, 1, seed)
    problem = number_problem(X, y)
    steps = fit(problem, PLAIN, seed).steps
    assert steps[0].weights[0, 0] * steps[-1].weights[0, 0] < 0
    assert 1.1 < rms_error(steps[0].mse) / y.std() < 2.2
    assert 25 < len(steps) < 40


@pytest.mark.parametrize("value", [0, 0.3, -1e9, 1e-9])
@pytest.mark.parametrize("model", [m for m in EVERY if m.solver != "sgd"], ids=name_of)
@pytest.mark.parametrize("x", [[5], [1, 2, 4]], ids=["one point", "constant target"])
def test_a_constant_is_fitted_exactly_and_has_no_r_squared(x, model, value):
    y = [value] * len(x)
    step = last(x, y, model)
    assert (step.weights.tolist(), step.mse) == ([[0, value]], 0)
    assert r_squared(step.mse, number_problem(x, y).train) is None


def test_a_target_that_is_constant_but_for_rounding_is_constant():
    x, y = [1, 2, 3], [0.3, 0.3, 0.1 + 0.2]
    assert last(x, y, PLAIN).weights.tolist() == [[0, 0.3]]
    assert r_squared(0, number_problem(x, y).train) is None


@pytest.mark.parametrize("model", [m for m in EVERY if m.solver != "sgd"], ids=name_of)
def test_equal_x_values_give_the_level_line_through_the_mean(model):
    step = last([0.1, 0.1, 0.1], [1, 2, 6], model)
    assert step.weights[0, 0] == 0
    assert (step.weights[0, 1], step.mse) == pytest.approx((3, 14 / 3), rel=1e-5)


def test_an_exact_fit_has_no_error_and_no_stray_weights():
    x = np.array([0.1, 0.7, 1.3, 2.9, 3.3])
    step = last(x, 3 * x, PLAIN, "poly3")
    assert (step.mse, step.weights[0, 1:].tolist()) == (0, [0, 0, 0])
    assert last([0.31, 7.7], [1e9 + 0.1, 1e9 - 3], PLAIN).mse == 0


@pytest.mark.parametrize("model", MODELS, ids=name_of)
def test_more_features_than_rows(model):
    X, y = slope_with_noise(6, 15)
    assert last(X, y, model).weights[0] == pytest.approx(theirs(model, X, y), abs=1e-7)


def test_wampler_1():
    x = np.arange(21.0)
    y = sum(x**power for power in range(6))
    assert last(x, y, PLAIN, "poly5").weights[0] == pytest.approx(np.ones(6), rel=1e-7)


def exact_optimum(X, y, alpha=0, pull=0):
    """In fractions, the w with (XᵀX + α) w = Xᵀy − pull, for centered X and y."""
    Z = np.vectorize(Fraction)(np.column_stack([X, y]))
    Z = Z - Z.sum(axis=0) / len(y)
    rows = Z[:, :-1].T @ Z
    rows[:, -1] -= Fraction(pull)
    for j, row in enumerate(rows):
        row[j] += Fraction(alpha)
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float)


@pytest.mark.parametrize("alpha", [1e-9, 1e-3, 0.01])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_a_slight_penalty_on_a_nearly_perfect_fit_is_not_made_larger(penalty, alpha):
    x = np.arange(21.0)
    y = sum(x**power for power in range(6))
    X = number_problem(x, y, "poly5").train.X
    expected = exact_optimum(X, y, *((alpha, 0) if penalty == "l2" else (0, 21 * alpha)))
    assert expected.min() > 0
    step = last(x, y, Model("least-squares", penalty, alpha=alpha), "poly5")
    assert step.weights[0, :-1] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_a_wide_lasso_fits_the_small_part_of_y_too(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(5, 6)) * 10 ** random.uniform(-2, 2, 6)
    y = 1e6 * X[:, 0] + random.normal(size=5)
    w = last(X, y, LASSO.with_strength(1e-5)).weights[0]
    pulls = (y - X @ w[:-1] - w[-1]) @ (X - X.mean(axis=0)) / 5
    assert np.abs(pulls).max() == pytest.approx(1e-5, rel=0.2)


@pytest.mark.parametrize(("seed", "copies"), [(4, 1), (12, 1), (58, 1), (0, 6), (1, 6)])
def test_of_the_perfect_fits_a_lasso_with_a_tiny_alpha_takes_the_least_sum(seed, copies):
    random, d = np.random.default_rng(seed), 6 + seed % 3
    X = random.normal(size=(5, d)) * 10 ** random.uniform(-2, 2, d)
    y = 1e6 * X[:, 0] + random.normal(size=5)
    Z, rises = X[1:] - X[0], y[1:] - y[0]
    least = min(np.abs(np.linalg.solve(Z[:, S], rises)).sum() for S in combinations(range(d), 4))
    w = last(np.tile(X, (copies, 1)), np.tile(y, copies), LASSO.with_strength(1e-12)).weights[0]
    assert np.abs(w[:-1]).sum() == pytest.approx(least, rel=1e-8)


@pytest.mark.parametrize("change", ["offset", "repeat", "constant", "exact", "outlier"])
def test_many_awkward_points_lose_no_digits(change):
    X, y = slope_with_noise(5_000)
    if change == "offset":
        X, y = X + 1e7, y + 1e9
    elif change == "repeat":
        X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
    elif change == "constant":
        X[:, 1] = 0.1
    elif change == "exact":
        y = X @ [1e3, 1e-3]
    else:
        X[0, 0] = y[0] = 1e8
    step, outcome = finish(final(number_problem(X, y), PLAIN))
    assert outcome.ending == "converged"
    assert step.weights[0, :-1] == pytest.approx(exact_optimum(X, y, 1e-30), rel=1e-7)
    assert (step.mse == 0) == (change == "exact")


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("rows", [9, 5_000])
@pytest.mark.parametrize("size", [1e-45, 1, 1e45])
def test_a_start_of_any_size_is_shown_as_typed_and_overflows_nothing(size, rows, solver):
    X, y = slope_with_noise(rows, 1)
    model = replace(PLAIN, solver=solver, start=(1e50, -1e50), max_steps=60)
    run = fit(number_problem(X * 1e45, y * size), model)
    assert run.steps[0].weights.tolist() == [[1e50, -1e50]]
    assert all(np.isfinite([step.mse, step.objective]).all() for step in run.steps)
    if solver == "auto":
        assert run.steps[-1].mse / size**2 == pytest.approx(last(X, y, PLAIN).mse)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("features", [1, 3])
@pytest.mark.parametrize("size", [1, 1e-9])
@pytest.mark.parametrize("model", [PLAIN, replace(RIDGE, standardize=True), LASSO], ids=name_of)
def test_the_landscape_is_the_objective(model, size, features, quick):
    X, y = slope_with_noise(400, features)
    problem = number_problem(X, y * size)
    step = fit(problem, model).steps[9]
    cut = Slice(finish(summarize(problem)), model, step.weights)
    surface = finish(cut.surface(((-3 * size, 3 * size), (-size, 9 * size)), 2, quick))
    assert surface.here == pytest.approx(step.objective, rel=1e-9, abs=0)
    row = cut.row_at(surface.xs[4], surface.ys[9])
    assert surface.heights[9, 4] / objective_value(problem, model, row[None]) == pytest.approx(1)


def test_only_least_squares_predicts_a_number():
    problem = number_problem(*slope_with_noise())
    others = [spec for spec in ALGORITHMS.values() if spec.id != "least-squares"]
    for spec in (*others, custom_algorithm(lambda X, y: iter(()))):
        with pytest.raises(BadInput, match=r"number.*regression"):
            fit(problem, Model().switched_to(spec))
    assert "residuals" in PLAIN.spec.description_for(NUMBER)
    assert "labels" in PLAIN.spec.description_for(CLASSES)


def test_a_model_goes_to_a_number_and_back_with_its_other_settings():
    model = Model(solver="sgd", C=3, class_weight="balanced")
    there = replace(model, start=(1, 2)).for_target(NUMBER)
    assert there == replace(model, algorithm="least-squares", penalty="none")
    assert there.for_target(CLASSES) == model
    assert (RIDGE.for_target(NUMBER), Model("svm").for_target(CLASSES)) == (RIDGE, Model("svm"))
    assert there.formula(0) == "minimize Σ (y − f(x))²"
    X, y = slope_with_noise()
    weighted = replace(RIDGE, class_weight="balanced")
    assert np.array_equal(last(X, y, weighted).weights, last(X, y, RIDGE).weights)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, PLAIN),
        ({"algorithm": "least-squares"}, PLAIN),
        ({"alpha": 20}, RIDGE),
        ({"alpha": 0.3, "penalty": "l1"}, LASSO),
        ({"alpha": 1, "penalty": "none"}, "penalty none"),
        ({"algorithm": "logistic"}, "number.*regression"),
        ({"class_weight": "balanced"}, "no classes"),
        ({"C": 2}, "alpha"),
    ],
)
def test_options_for_a_number(options, expected):
    if isinstance(expected, Model):
        assert with_options(Model(), options, str, NUMBER) == expected
    else:
        with pytest.raises(BadInput, match=expected):
            with_options(Model(), options, str, NUMBER)


def test_gradient_descent_takes_a_path_worth_watching_down_a_round_bowl():
    X, y = slope_with_noise(20, 1)
    run = fit(number_problem(X, y), replace(PLAIN, solver="gd"))
    errors = [step.mse for step in run.steps]
    assert run.outcome.ending == "converged" and 15 <= len(errors) <= 30
    assert errors == sorted(errors, reverse=True)
