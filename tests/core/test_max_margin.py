from itertools import product

import numpy as np
import pytest
from scipy.optimize import nnls
from sklearn.datasets import load_breast_cancer
from sklearn.svm import SVC

from playground.core.data.lifts import lift, lifted_terms
from playground.core.solvers.exact.max_margin import closing_in

CROSSES = [(-3, 1), (-2, -1), (-2, 2), (-1, -2), (-1, 0), (-3, -2)]
CIRCLES = [(1, 1), (2, -1), (2, 2), (3, 0), (1, 3), (0, 2)]
TWELVE = np.array(CROSSES + CIRCLES, dtype=float), np.repeat([-1.0, 1.0], 6)


def run(X, y, *settings):
    solver, steps = closing_in(np.array(X, dtype=float), np.array(y, dtype=float), *settings), []
    while True:
        try:
            if step := next(solver):
                steps.append(step)
        except StopIteration as stop:
            return steps, stop.value


def clouds(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.sign(X @ rng.normal(size=d))


def distance_to_hull(points, target):
    return nnls(np.vstack([points.T, np.ones(len(points))]), np.append(target, 1))[1]


def test_twelve_points_end_on_the_line_worked_out_by_hand():
    steps, separable = run(*TWELVE)
    assert separable
    assert steps[0].hull_points == pytest.approx(np.mean([CROSSES, CIRCLES], axis=1))
    assert steps[-1].weights == pytest.approx([1, 0.5, 0])


def test_a_pass_mark_of_three_in_five():
    X = np.array(list(product([0, 1], repeat=5)))
    steps, _ = run(X, np.where(X.sum(axis=1) >= 3, 1, -1))
    assert steps[-1].weights == pytest.approx([2, 2, 2, 2, 2, -5])


@pytest.mark.parametrize(("n", "d"), [(30, 1), (200, 2), (200, 8), (15, 60)])
def test_every_step_bisects_two_hull_points_that_close_in(n, d):
    X, y = clouds(n, d)
    steps, _ = run(X, y)
    for step in steps:
        assert step.hull_points @ step.weights[:-1] + step.weights[-1] == pytest.approx([-1, 1])
        assert distance_to_hull(X[y < 0], step.hull_points[0]) < 1e-9
        assert distance_to_hull(X[y > 0], step.hull_points[1]) < 1e-9
    gaps = [np.linalg.norm(np.subtract(*step.hull_points)) for step in steps]
    assert np.all(np.diff(gaps) < 0)


@pytest.mark.parametrize(("n", "d"), [(40, 2), (60, 5), (15, 60)])
def test_the_optimum_is_that_of_an_svm_with_a_huge_c(n, d):
    X, y = clouds(n, d)
    X += 0.3 * y[:, None] * SVC(kernel="linear").fit(X, y).coef_
    svm = SVC(kernel="linear", C=1e9, tol=1e-9).fit(X, y)
    steps, _ = run(X, y)
    assert steps[-1].weights == pytest.approx([*svm.coef_[0], *svm.intercept_], abs=1e-4)


def test_on_unscaled_data_the_weights_are_feasible_and_the_hull_points_leave_no_more_room():
    X, target = load_breast_cancer(return_X_y=True)
    y = 2.0 * target - 1
    steps, separable = run(X, y)
    (*w, b), (low, high) = steps[-1].weights, steps[-1].hull_points
    assert separable and (y * (X @ w + b)).min() > 1 - 1e-7
    assert np.linalg.norm(high - low) * np.linalg.norm(w) == pytest.approx(2)
    assert distance_to_hull(X[y < 0], low) + distance_to_hull(X[y > 0], high) < 1e-10


@pytest.mark.parametrize("offset", [1e6, 1e12])
def test_a_shift_leaves_the_direction_alone(offset):
    steps, _ = run(TWELVE[0] + offset, TWELVE[1])
    assert steps[-1].weights == pytest.approx([1, 0.5, -1.5 * offset], rel=1e-7)


def test_a_gap_below_the_resolution_of_floats_is_still_found():
    steps, separable = run([(1e6, 0), (1e6 + 2, 2), (1e6 + 1, 1.000000000000001)], [-1, -1, 1])
    assert separable
    assert steps[-1].weights[:2] == pytest.approx([-2e15, 2e15])


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([(0, 0), (1, 1), (0, 1), (1, 0)], [-1, -1, 1, 1]),
        ([(0.1, 0.7), (0.9, 1.9), (0.3, 1.0)], [-1, -1, 1]),
        ([(1000000.1, 0.7), (1000000.9, 1.9), (1000000.3, 1.0)], [-1, -1, 1]),
        ([(3, 3)] * 4, [-1, 1, -1, 1]),
        ([*CROSSES, *CIRCLES, (-2, 0)], [-1] * 6 + [1] * 7),
    ],
)
@pytest.mark.parametrize("scale", [None, np.array([1 / 3, 1 / 7])])
def test_hulls_that_meet_end_on_one_point_and_no_line(X, y, scale):
    steps, separable = run(X, y, (), scale)
    assert not separable
    assert not steps[-1].weights.any()
    assert np.array_equal(*steps[-1].hull_points)


def test_points_on_one_circle_are_not_split_by_the_rounding_of_their_radii():
    terms = lifted_terms("radius", 2)
    X = lift(np.array([(0.1, 0.7), (-0.7, -0.1), (0.5, 0.5), (-0.5, 0.5)]), terms)
    assert not run(X, [-1, -1, 1, 1], terms)[1]


def test_a_scale_gives_the_answer_for_scaled_features_in_the_datas_units():
    X, y = TWELVE
    steps, _ = run(X * (4, 0.25), y, (), np.array([0.25, 4]))
    assert steps[-1].weights == pytest.approx([0.25, 2, 0])
    assert steps[0].hull_points[0] == pytest.approx(np.mean(CROSSES, axis=0) * (4, 0.25))
