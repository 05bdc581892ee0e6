"""Logistic regression without a penalty has no optimum exactly when a linear program says so."""

import numpy as np
import pytest
from scipy.optimize import linprog

from playground.core.models.model import Model
from playground.core.solvers.exact.coordinates import scaled_coordinates
from playground.core.task import finish
from playground.core.training.driver import fit
from playground.core.training.has_optimum import has_optimum
from tests.core.problems import XOR, problem_of


def can_grow_for_ever(X, y):
    A, classes = np.c_[X, np.ones(len(y))], np.eye(max(y) + 1)
    leads = np.array(
        [np.kron(classes[k] - other, a) for a, k in zip(A, y, strict=True) for other in classes]
    )
    best = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1))
    return best.fun < -1e-6


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("features", [1, 2, 3, 6])
def test_it_agrees_with_a_linear_program_on_small_grids(features, classes):
    random, answers = np.random.default_rng(features), set()
    for _ in range(40):
        y = np.arange(random.integers(classes, 5 * features + 5)) % classes
        X = random.integers(-1, 2, (len(y), features)) + (y[:, None] == 1) * random.integers(3)
        answers.add(expected := not can_grow_for_ever(X, y))
        for moved in (1.0 * X, X / 10 + 1000.1, X * 10.0 ** random.integers(-12, 12, features)):
            coordinates = finish(scaled_coordinates(moved, False))
            assert finish(has_optimum(coordinates, y, classes)) == expected
    assert answers == {False, True}


@pytest.mark.parametrize(
    ("X", "y", "ending"),
    [
        ([0, 1, 1, 2], [0, 0, 1, 1], "no-optimum"),
        ([0, 1 + 1e-9, 1, 2], [0, 0, 1, 1], "converged"),
        ([0, 2, 1, 3, 1e12], [0, 0, 1, 1, 1], "converged"),
        ([5, 5, 5], [0, 1, 1], "converged"),
        (*XOR, "converged"),
        ([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], [0, 1, 0], "converged"),
        ([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [1, 0]], [0, 1, 0, 1], "no-optimum"),
        ([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [1, 0]], [0, 1, 0, 0], "no-optimum"),
    ],
)
def test_touching_classes_have_no_optimum_and_the_least_overlap_has_one(X, y, ending):
    assert fit(problem_of(X, y), Model(penalty="none")).outcome.ending == ending


def test_softmax_can_lack_an_optimum_where_every_class_against_the_rest_has_one():
    angles = np.radians([a + 120 * k for k in range(3) for a in (5, 115)])
    ring = np.c_[np.cos(angles), np.sin(angles)]
    problem = problem_of(np.r_[ring, 9 * ring], [0, 0, 1, 1, 2, 2] * 2)
    assert fit(problem, Model(penalty="none")).outcome.ending == "converged"
    assert fit(problem, Model(penalty="none", multiclass="softmax")).outcome.ending == "no-optimum"
