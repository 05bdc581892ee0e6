"""What must hold whatever the points are."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from playground.core.models.model import Model
from playground.core.training.driver import fit
from tests.core.problems import optimum, problem_of

coordinates = st.integers(-30, 30).map(lambda tenths: tenths / 10)
groups = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=10)
data = st.tuples(groups, groups).map(
    lambda pair: (np.array(pair[0] + pair[1]), np.repeat([0, 1], [len(pair[0]), len(pair[1])]))
)
models = st.builds(
    lambda algorithm, power: Model(algorithm).with_strength(10.0**power),
    st.sampled_from(["logistic", "svm", "svm-squared", "least-squares"]),
    st.integers(-4, 4),
)


@given(data, models, st.tuples(*[st.integers(-(10**4), 10**4)] * 2))
def test_shifting_the_points_shifts_the_boundary(points, model, shift):
    X, y = points
    here, there = optimum(X, y, model).weights[0], optimum(X + shift, y, model).weights[0]
    assert there[:2] == pytest.approx(here[:2], rel=1e-5, abs=1e-7)
    assert there[2] + there[:2] @ shift == pytest.approx(here[2], rel=1e-5, abs=1e-6)


@given(data, models)
def test_swapping_the_labels_negates_the_weights(points, model):
    X, y = points
    assert optimum(X, 1 - y, model).weights == pytest.approx(
        -optimum(X, y, model).weights, abs=1e-7
    )


@given(data, models)
def test_doubling_every_row_equals_doubling_c(points, model):
    X, y = points
    twice = optimum(np.r_[X, X], np.r_[y, y], model).weights
    stronger = replace(model, C=2 * model.C, alpha=model.alpha / 2)
    assert twice == pytest.approx(optimum(X, y, stronger).weights, rel=1e-5, abs=1e-7)


@given(data, models)
def test_the_watched_run_ends_where_full_steps_do(points, model):
    watched = fit(problem_of(*points), model).steps[-1].weights
    assert watched == pytest.approx(optimum(*points, model).weights, rel=1e-6, abs=1e-7)


@given(groups, groups, st.tuples(coordinates, coordinates, coordinates), st.booleans())
def test_the_perceptron_keeps_novikoffs_bound(some, more, line, shuffle):
    assume(any(line))
    points = np.c_[some + more, np.ones(len(some + more))]
    distances = points @ line / np.linalg.norm(line)
    points, distances = points[np.abs(distances) > 0.1], distances[np.abs(distances) > 0.1]
    assume((distances > 0).any() and (distances < 0).any())
    model = Model("perceptron", "none", shuffle=shuffle)
    run = fit(problem_of(points[:, :2], 1 * (distances > 0)), model)
    assert (run.outcome.ending, run.steps[-1].errors) == ("converged", 0)
    assert len(run.steps) - 1 <= (points**2).sum(axis=1).max() / (distances**2).min()
