"""The solvers that form no Hessian end where the exact ones and scikit-learn do."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, RidgeClassifier
from sklearn.svm import SVC

from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.matrix import sparse
from playground.core.models import method_choice
from playground.core.models.method_choice import method_for
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.solvers.exact.large.duality import duality_gap
from playground.core.solvers.exact.large.quadratic import Quadratic, Work
from playground.core.solvers.multipliers import multipliers
from playground.core.solvers.newton_cg import newton_cg
from playground.core.task import finish
from playground.core.training import driver
from playground.core.training.driver import final, fit
from playground.core.training.setup import set_up
from playground.core.training.sweep import sweep
from playground.files.builtin import BUILT_IN
from tests.benchmarks.wide_data import word_counts
from tests.core.problems import (
    PENALIZED,
    WITH_A_LOSS,
    clouds,
    name_of,
    number_problem,
    problem_of,
    slope_with_noise,
    sparse_problem,
)
from tests.oracle import logistic_regression

X, Y = word_counts(120, 300, 8)
WORDS = sparse_problem(X, Y)


@pytest.fixture
def as_large(monkeypatch):
    """Call it, and from then on every problem counts as large."""
    return lambda: monkeypatch.setattr(method_choice, "MOST_WEIGHTS", 0)


def weights_of(estimator):
    coef = estimator.coef_
    coef = coef if isinstance(coef, np.ndarray) else coef.toarray()
    return np.column_stack([np.atleast_2d(coef), np.ravel(estimator.intercept_)])


@pytest.mark.parametrize("model", WITH_A_LOSS, ids=name_of)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"C": 100, "alpha": 1e-3, "standardize": True, "full_steps": True},
        {"C": 0.05, "alpha": 0.05, "class_weight": (("c1", 6.0),), "start": (50, -3, 0, 1, 9, 2)},
    ],
    ids=["plain", "standardized", "weighted"],
)
def test_the_large_and_the_exact_solvers_agree(model, settings, as_large):
    points, y = clouds(90, 4, classes=3, apart=0.5)
    points = np.column_stack([points * [1e-3, 1, 1e3, 1] + [0, 1e6, 0, 0], np.full(90, 0.1)])
    model = replace(model, **settings)
    exact, _ = finish(final(problem_of(points, y), model))
    as_large()
    for problem in (problem_of(points, y), sparse_problem(points, y)):
        assert not method_for(problem, model).needs_array
        run = fit(problem, model)
        assert run.outcome.ending == "converged"
        value = objective_value(problem, model, run.steps[-1].weights)
        assert value == pytest.approx(exact.objective, rel=1e-6)
        assert np.array_equal(run.steps[-1].weights == 0, exact.weights == 0)


@pytest.mark.parametrize(
    ("model", "estimator"),
    [
        (Model(), LogisticRegression(tol=1e-10, solver="newton-cg")),
        (Model("least-squares", alpha=2), Ridge(2, tol=1e-12)),
        (Model("least-squares", "l1", alpha=0.01), Lasso(0.01, tol=1e-12, max_iter=10**5)),
        (Model("svm"), SVC(kernel="linear", tol=1e-8)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_on_words_they_end_where_scikit_learn_does(model, estimator):
    theirs = objective_value(WORDS, model, weights_of(estimator.fit(X, 2.0 * Y - 1)))
    assert fit(WORDS, model).steps[-1].objective == pytest.approx(theirs, rel=1e-6)


def test_softmax_has_no_limit_on_its_weights():
    points, y = clouds(30, 900, classes=3, apart=0.1)
    problem, model = problem_of(points, y), Model(multiclass="softmax")
    theirs = weights_of(LogisticRegression(tol=1e-10, solver="newton-cg").fit(points, y))
    assert fit(problem, model).steps[-1].weights == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("model", [m for m in PENALIZED if m.multiclass == "ovr"], ids=name_of)
def test_every_step_is_real_and_there_are_enough_to_watch(model):
    model = replace(model, alpha=0.01)
    steps = fit(WORDS, model).steps
    values = [objective_value(WORDS, model, step.weights) for step in steps]
    assert [step.objective for step in steps] == pytest.approx(values, rel=1e-9)
    assert 32 <= len(steps) < 70
    assert values[0] > values[5] > values[15] > values[-1]


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_duality_gap_is_never_less_than_the_distance_from_the_optimum(penalty):
    model = Model(penalty=penalty, start="zero", full_steps=True)
    (subproblem,) = finish(set_up(WORDS, model, 0))
    *_, best = iterates = [each for each in subproblem.iterates if each]
    for iterate in iterates:
        here = finish(Quadratic.at(subproblem.inputs.objective, iterate.weights, Work()))
        assert finish(duality_gap(here, np.inf)) >= iterate.objective - best.objective - 1e-9
    assert finish(duality_gap(here, np.inf)) <= 1e-6 * best.objective


def test_support_vectors_end_on_the_margin():
    weights = fit(WORDS, Model("svm")).steps[-1].weights[0]
    margins = (2 * Y - 1) * (X @ weights[:-1] + weights[-1])
    libsvm = SVC(kernel="linear", tol=1e-8).fit(X, Y)
    assert set(np.flatnonzero(margins <= 1 + 1e-5)) == set(libsvm.support_)


def test_without_a_penalty_separable_words_have_no_optimum():
    points, y = word_counts(120, 300, 12, noise=0)
    run = fit(sparse_problem(points, y), Model(penalty="none"))
    assert (run.outcome.ending, run.steps[-1].errors) == ("no-optimum", 0)


@pytest.mark.parametrize("classes", [2, 3])
def test_one_word_that_only_one_class_uses_leaves_no_optimum(classes, as_large):
    as_large()
    points, y = clouds(90, 3, classes, apart=0.3)
    model, word = Model(penalty="none", multiclass="softmax"), np.zeros(90)
    word[:classes] = 1
    assert fit(sparse_problem(np.c_[points, word], y), model).outcome.ending == "converged"
    word[1:] = 0
    assert fit(sparse_problem(np.c_[points, word], y), model).outcome.ending == "no-optimum"


def test_of_many_perfect_fits_least_squares_takes_the_shortest(as_large):
    as_large()
    points, y = slope_with_noise(12, 30)
    shortest = np.linalg.pinv(points - points.mean(axis=0)) @ (y - y.mean())
    run = fit(sparse_problem(points, y), Model("least-squares", "none"))
    assert run.outcome.ending == "converged"
    assert run.steps[-1].weights[0, :-1] == pytest.approx(shortest, abs=1e-7)


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_a_number_far_from_zero_is_fitted_as_the_exact_solver_fits_it(penalty, as_large):
    points, y = slope_with_noise(60, 5)
    model = Model("least-squares", penalty, alpha=3)
    exact = fit(number_problem(points, y + 1e6), model).steps[-1]
    as_large()
    step = fit(sparse_problem(points, y + 1e6), model).steps[-1]
    assert (step.objective, step.mse) == pytest.approx((exact.objective, exact.mse), rel=1e-6)


def test_a_start_that_leads_to_where_the_loss_is_straight_finds_its_way_back(as_large):
    problem = problem_of(*load_wine(return_X_y=True))
    model = Model(penalty="l1", C=1e-5, full_steps=True)
    exact = fit(problem, model).steps[-1]
    as_large()
    assert fit(problem, model).steps[-1].objective == pytest.approx(exact.objective, rel=1e-6)


def test_the_method_goes_by_the_size():
    digits = problem_of(*load_digits(return_X_y=True))
    names = [
        method_for(problem, model).name
        for problem, model in [
            (digits, Model()),
            (digits, Model(multiclass="softmax")),
            (problem_of(*clouds(10_000, 60)), Model()),
            (sparse_problem(*clouds()), Model()),
            (WORDS, Model("svm")),
            (WORDS, Model(solver="sgd")),
        ]
    ]
    newton, cg = "Newton’s method", "Newton-CG"
    assert names == [newton, cg, cg, newton, "the method of multipliers", "SGD"]


def test_ten_classes_against_the_rest_count_ten_hessians():
    for classes, name in [(2, "the interior-point method"), (10, "the method of multipliers")]:
        assert method_for(problem_of(*clouds(1_200, 300, classes)), Model("svm")).name == name


@pytest.mark.parametrize("full_steps", [False, True])
@pytest.mark.parametrize(
    "model", [Model(), Model("svm-squared"), Model(multiclass="softmax")], ids=name_of
)
@pytest.mark.parametrize("widest", [1, 1_000], ids=["independent", "correlated"])
def test_dense_data_ends_at_the_last_digits_in_few_passes(widest, model, full_steps, as_large):
    points, y = clouds(900, 30, classes=3, apart=0.2)
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(30, 30)))[0]
    problem = problem_of(points * np.geomspace(1, widest, 30) @ turn, y)
    exact, _ = finish(final(problem, model))
    as_large()
    run = fit(problem, replace(model, full_steps=full_steps))
    assert run.outcome.ending == "converged"
    assert run.steps[-1].objective == pytest.approx(exact.objective, rel=1e-11)
    assert run.steps[-1].weights == pytest.approx(exact.weights, abs=1e-5 if full_steps else 1e-8)
    assert run.steps[-1].passes < (120 if full_steps else 250)


@pytest.mark.parametrize(
    "model",
    [
        Model(),
        Model(C=1e4, standardize=True),
        Model(class_weight=(("c1", 6.0),)),
        Model("least-squares", alpha=0.1),
    ],
    ids=["plain", "standardized", "weighted", "ridge"],
)
def test_the_fast_path_takes_real_steps_to_the_same_optimum(model):
    steps = fit(WORDS, replace(model, full_steps=True)).steps
    values = [objective_value(WORDS, model, step.weights) for step in steps]
    assert [step.objective for step in steps] == pytest.approx(values, rel=1e-9)
    assert values[-1] == pytest.approx(fit(WORDS, model).steps[-1].objective, rel=1e-6)


def test_the_sparse_gram_matrix_is_that_of_the_points_written_out():
    (subproblem,) = finish(set_up(WORDS, Model(), 0))
    design, r = subproblem.inputs.objective.design, np.linspace(0, 2, len(Y))
    assert np.allclose(design.gram(r), design.array * r @ design.array.T, atol=1e-9)


def test_ridge_on_few_points_takes_few_products_however_small_alpha_is():
    points, y = word_counts(30, 600, 20)
    passes = []
    # The last bit of the points moves one count by a quarter, and so does another machine.
    for nudge in 1 + np.arange(30) * np.finfo(float).eps:
        problem = sparse_problem(points * np.geomspace(0.01, 10, 600) * nudge, y)
        step, outcome = finish(final(problem, Model("least-squares", alpha=1e-5)))
        assert outcome.ending == "converged"
        passes.append(step.passes)
    assert np.mean(passes) < 150


@pytest.mark.parametrize("model", PENALIZED, ids=name_of)
def test_a_large_sweep_finds_each_optimum_in_any_order(model):
    points, y = word_counts(40, 260, 12)
    if model.multiclass == "softmax" or model.penalty == "l2":
        y[:2] = 2  # Two points of a third class leave only two folds.
    problem = sparse_problem(points, y)
    values = [5, 1, 20] if model.spec.strength == "C" else [0.01, 0.05, 0.002]
    one, other = (finish(sweep(problem, model, 0, each)) for each in (values, values[::-1]))
    for entry, same in zip(one.entries, other.entries[::-1], strict=True):
        assert np.array_equal(entry.weights, same.weights)
        at_value = model.with_strength(entry.value)
        alone = finish(final(problem, at_value))[0].objective
        assert entry.ending == "converged" and entry.objective == pytest.approx(alone, rel=2e-6)
        assert objective_value(problem, at_value, entry.weights) == pytest.approx(entry.objective)


@pytest.mark.parametrize(
    ("name", "values"),
    [("logistic", [0.0005, 0.001, 0.002, 0.005, 0.01]), ("least-squares", [500, 1000, 2000, 5000])],
)
def test_a_sweep_and_a_watched_run_on_words_count_the_errors_of_the_optimum(name, values):
    """Within 1e-6 of the optimal objective, up to three of these reviews are on the other side."""
    reviews = BUILT_IN["reviews"].load(0)
    problem = prepare(Experiment(reviews, Features(reviews.usual_features)).selection)
    points, y, model = problem.train.X, problem.train.y, Model(name)
    for entry in finish(sweep(problem, model, 0, values)).entries:
        if name == "logistic":
            theirs = logistic_regression(entry.value, solver="newton-cg", tol=1e-12)
        else:
            theirs = RidgeClassifier(entry.value, solver="sparse_cg", tol=1e-12)
        errors = (theirs.fit(points, y).predict(points) != y).sum()
        watched = fit(problem, model.with_strength(entry.value))
        assert entry.errors == watched.steps[-1].errors == errors


def test_where_few_steps_fit_in_memory_each_spans_several_iterates(monkeypatch):
    whole = fit(WORDS, Model())
    monkeypatch.setattr(driver, "MAX_RUN_VALUES", 301 * 10)
    run = fit(WORDS, Model())
    assert run.outcome.ending == "converged" and len(run.steps) <= 11
    assert np.array_equal(run.steps[1].weights, whole.steps[20].weights)
    assert np.array_equal(run.steps[-1].weights, whole.steps[-1].weights)


@pytest.mark.parametrize(("textbook", "name"), [(newton_cg, "logistic"), (multipliers, "svm")])
def test_the_textbook_forms_end_in_the_same_place(textbook, name, as_large):
    as_large()
    points, y = clouds(41, 3, apart=0.6)
    ours = fit(problem_of(points, y), Model(name)).steps[-1].weights[0]
    for given in (points, sparse(points)):
        *_, (w, b) = textbook(given, 2.0 * y - 1)
        assert [*w, b] == pytest.approx(ours, abs=1e-4)
