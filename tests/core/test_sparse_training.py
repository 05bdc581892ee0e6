"""Whatever is done with a sparse X gives what the same X gives when it is written out."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from playground.core import matrix
from playground.core.geometry.landscape import Slice, summarize
from playground.core.geometry.margin import least_margin
from playground.core.geometry.support_vectors import support
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.custom_solver import custom_algorithm
from playground.core.training.driver import final, fit
from playground.core.training.sweep import sweep
from playground.core.training.sweep_values import default_values
from playground.session.text import code
from tests.benchmarks.wide_data import word_counts
from tests.core.problems import EVERY_MODEL, name_of, number_problem, problem_of, sparse_problem

X, Y = word_counts(60, 260, 8)
SPARSE, DENSE = sparse_problem(X, Y), problem_of(X.toarray(), Y)
HUGE = sparse_problem(*word_counts(400, 100_000, 10))
STEPWISE = [m for m in EVERY_MODEL if m.descent or m.algorithm == "perceptron"]


def mine(X, y):
    yield X.T @ y, 0


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "model", [m for m in STEPWISE if m.penalty != "none" or not m.descent], ids=name_of
)
def test_the_perceptron_and_the_descents_take_the_same_steps(model, standardize):
    y = np.arange(60) % 3 if model.multiclass == "softmax" else Y
    model = replace(
        model, standardize=standardize, max_steps=12, alpha=0.01, class_weight="balanced"
    )
    ours, theirs = (
        np.array([step.weights for step in fit(problem, model).steps])
        for problem in (sparse_problem(X, y), problem_of(X.toarray(), y))
    )
    np.testing.assert_allclose(ours, theirs, atol=1e-8)


@pytest.mark.parametrize(
    "model",
    [Model("lda", "none"), Model("max-margin"), Model().switched_to(custom_algorithm(mine))],
    ids=name_of,
)
def test_a_method_that_needs_every_value_takes_a_small_x_and_declines_a_large_one(model):
    ours, theirs = (fit(problem, model).steps[-1].weights for problem in (SPARSE, DENSE))
    np.testing.assert_allclose(ours, theirs)
    with pytest.raises(BadInput, match=r"100,000 (features|values) are too many"):
        fit(HUGE, model)


@pytest.mark.parametrize(
    "model",
    [Model(standardize=True), Model(solver="sag"), Model("svm"), Model("perceptron", "none")],
    ids=name_of,
)
def test_x_is_never_written_out(model):
    tracemalloc.start()
    finish(final(HUGE, replace(model, max_steps=3)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * 100_000 * 8 / 8


def test_blocks_of_rows_and_their_transposes_share_the_memory_of_x():
    block = matrix.row_range(X, slice(10, 14))
    assert np.array_equal(matrix.transposed(block).toarray(), X.toarray()[10:14].T)
    assert np.shares_memory(matrix.transposed(block).data, X.data)


def test_a_sweep_chooses_the_same_value():
    ours, theirs = (finish(sweep(p, Model(), values=[0.03, 1, 30])) for p in (SPARSE, DENSE))
    assert ours.best == theirs.best
    for a, b in zip(ours.entries, theirs.entries, strict=True):
        assert (a.objective, a.cv_accuracy) == pytest.approx((b.objective, b.cv_accuracy))


def test_a_number_gets_the_same_values_to_sweep():
    y, model = X @ np.arange(260.0), Model("least-squares")
    given = (sparse_problem(X, y), number_problem(X.toarray(), y))
    assert default_values(given[0], model) == default_values(given[1], model)


@pytest.mark.parametrize("make", [sparse_problem, problem_of])
def test_a_fold_of_several_blocks_has_the_chosen_rows(make):
    points, y = word_counts(60_000, 20, 6)
    problem, held = make(points.toarray(), y), np.arange(60_000) % 5 == 0
    part = finish(problem.fold(held))
    for found, rows in ((part.train, ~held), (part.test, held)):
        assert np.array_equal(matrix.dense(found.X), points.toarray()[rows])
        assert np.array_equal(found.y, y[rows])


def test_the_landscape_and_the_least_margin_are_the_same():
    model = Model(standardize=True)
    step = fit(SPARSE, model).steps[-1]
    ours, theirs = (
        finish(Slice(finish(summarize(p)), model, step.weights).surface(((-1, 1), (-1, 1)), 1))
        for p in (SPARSE, DENSE)
    )
    np.testing.assert_allclose(ours.heights, theirs.heights)
    assert ours.here == pytest.approx(step.objective)
    margins = [finish(least_margin(step.weights, p.train)) for p in (SPARSE, DENSE)]
    assert margins[0] == pytest.approx(margins[1])


def test_dual_coefficients_rebuild_the_weights_or_are_not_given():
    for points, model in ((X, Model("svm-squared")), (X[:, :20], Model("svm"))):
        problem = sparse_problem(points, Y)
        weights = fit(problem, model).steps[-1].weights
        dual = finish(support(problem, model, weights)).dual
        assert points.T @ (dual * (2 * Y - 1)) == pytest.approx(weights[0, :-1], abs=1e-3)
    weights = fit(SPARSE, Model("svm")).steps[-1].weights
    assert finish(support(SPARSE, Model("svm"), weights)) is None


def test_the_code_shown_is_that_of_the_method_that_ran():
    assert (code.title(Model(), DENSE), code.title(Model(), SPARSE)) == (
        "Newton’s method",
        "Newton-CG",
    )
    assert "def newton_cg(" in code.source(Model(), problem=SPARSE)
