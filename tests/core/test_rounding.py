"""Rounding decides nothing: not a feature's weight, a tie or the perceptron's path."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.core.decision import AT_ZERO
from playground.core.models.model import Model
from playground.core.training.driver import fit
from tests.core.problems import EVERY_MODEL, clouds, name_of, problem_of

PERCEPTRON = Model("perceptron", "none")


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("model", EVERY_MODEL, ids=name_of)
def test_a_column_that_is_constant_but_for_rounding_acts_as_a_constant(model, standardize):
    X, y = clouds(30, apart=0.5)
    model = replace(model, standardize=standardize, max_steps=60)
    exact = fit(problem_of(np.c_[X, np.ones(30)], y), model).steps[-1]
    for blurred in (0.9999999999999999, 1.00000000000001):
        column = np.where(np.arange(30) % 6 == 0, blurred, 1.0)
        ours = fit(problem_of(np.c_[X, column], y), model).steps[-1]
        assert ours.weights == pytest.approx(exact.weights)


@pytest.mark.parametrize(
    "model", [Model(standardize=True), Model(penalty="none"), Model("lda", "none")], ids=name_of
)
def test_so_does_the_lifted_radius_of_points_on_a_circle(model):
    angles = np.arange(40.0)
    problem = problem_of(np.c_[np.cos(angles), np.sin(angles)], [0, 1, 1, 0] * 10, lift="radius")
    assert np.ptp(problem.train.X[:, 2]) > 0
    assert fit(problem, model).steps[-1].weights[0, 2] == 0


def test_a_small_spread_far_from_zero_is_still_a_feature():
    problem = problem_of(1.7e12 + np.arange(4), [0, 0, 1, 1])
    assert fit(problem, Model(standardize=True)).steps[-1].errors == 0


def test_a_score_that_is_only_rounding_goes_to_the_earlier_class():
    point = np.ones((1, 2))
    assert AT_ZERO.predict(np.array([[0.1, 0.2, -0.3]]), point) == 0
    assert AT_ZERO.predict(np.array([[0, 0, 0], [0.3, 0, 0], [0.1, 0.2, 0]]), point) == 1


@pytest.mark.parametrize("rate", [1, 0.1, 0.3, 7e-5])
def test_nand_takes_eighteen_updates_at_any_rate(rate):
    run = fit(
        problem_of([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0]), replace(PERCEPTRON, rate=rate)
    )
    assert len(run.steps) - 1 == 18
    assert run.steps[-1].weights[0] == pytest.approx(rate * np.array([-3, -2, 4]))


tenths = st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=8)


@given(tenths, st.sampled_from([1, 0.1, 0.7]))
def test_the_perceptron_follows_exact_arithmetic_on_the_typed_decimals(points, rate):
    A = np.array([[Fraction(a, 10), Fraction(b, 10), 1] for a, b in points])
    y = np.arange(len(A)) % 2
    v, expected = 0 * A[0], []
    for i in list(range(len(A))) * 60:
        if (2 * y[i] - 1) * (v @ A[i]) <= 0:
            v = v + int(2 * y[i] - 1) * A[i]
            expected.append((i, np.count_nonzero((A @ v > 0) != y)))
    run = fit(problem_of(A[:, :2], y), replace(PERCEPTRON, rate=rate, max_steps=60))
    assert [(step.detail.points[0], step.errors) for step in run.steps[1:]] == expected[:60]


@given(tenths, st.booleans())
def test_the_rate_changes_no_count_of_errors_among_three_classes(points, standardize):
    problem = problem_of(np.array(points) / 10, np.arange(len(points)) % 3)
    model = replace(PERCEPTRON, max_steps=30, standardize=standardize)
    plain, slow = (fit(problem, replace(model, rate=rate)).steps for rate in (1, 0.1))
    assert [s.detail for s in slow] == [s.detail for s in plain]
    assert standardize or [s.errors for s in slow] == [s.errors for s in plain]
