"""The textbook solvers are the oracles of those that run."""

import inspect
from itertools import islice

import numpy as np
import pytest
from sklearn.svm import SVC

from playground.core.models.algorithms import ALGORITHMS, DESCENTS
from playground.core.models.model import Model
from playground.core.solvers.lda import lda
from playground.core.solvers.newton import newton
from playground.core.solvers.perceptron import perceptron
from playground.core.solvers.svm import svm
from playground.core.training.driver import fit
from tests.core.problems import clouds, optimum, problem_of

X, LABELS = clouds(41, 3, apart=0.6)
Y = 2.0 * LABELS - 1
WITH_LOSS = [row for row in ALGORITHMS.values() if row.loss]


def rows(steps, most=None):
    return np.array([[*w, b] for w, b in islice(steps, most)])


def ours(model, seed=0):
    return np.array([step.weights[0] for step in fit(problem_of(X, LABELS), model, seed).steps[1:]])


def with_c(row, C, **settings):
    """Ridge's α is 1 / 2C."""
    return Model(row.id, C=C, alpha=0.5 / C, start="zero", **settings)


def test_the_perceptron_takes_the_same_steps():
    theirs = rows(perceptron(X, Y, rate=0.3), 200)
    assert ours(Model("perceptron", "none", rate=0.3, max_steps=200)) == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("row", "solver"),
    [(row, solver) for row in WITH_LOSS for solver in row.solvers if solver in DESCENTS],
    ids=lambda value: getattr(value, "id", value),
)
def test_each_descent_takes_the_same_steps(row, solver):
    code = DESCENTS[solver].method.code
    seed = {"seed": 3} if "seed" in inspect.signature(code).parameters else {}
    theirs = rows(code(X, Y, row.loss, C=2, rate=0.02, **seed), 100)
    assert ours(with_c(row, 2, solver=solver, rate=0.02, max_steps=100), 3) == pytest.approx(theirs)


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize(
    "row", [r for r in WITH_LOSS if r.method.code is newton], ids=lambda r: r.id
)
def test_newtons_method_takes_the_same_first_step_and_ends_in_the_same_place(row, C):
    theirs, steps = rows(newton(X, Y, row.loss, C), 50), ours(with_c(row, C, full_steps=True))
    assert len(theirs) < 15
    assert steps[0] == pytest.approx(theirs[0])
    assert steps[-1] == pytest.approx(theirs[-1], abs=1e-9)


@pytest.mark.parametrize("C", [0.05, 1, 100])
def test_the_svm_ends_in_the_same_place_and_where_libsvm_does(C):
    theirs, libsvm = rows(svm(X, Y, C))[-1], SVC(kernel="linear", C=C, tol=1e-9).fit(X, Y)
    assert theirs == pytest.approx([*libsvm.coef_[0], *libsvm.intercept_], abs=1e-3)
    assert ours(Model("svm", C=C))[-1] == pytest.approx(theirs, abs=1e-5)
    assert optimum(X, LABELS, Model("svm", C=C)).weights[0] == pytest.approx(theirs, abs=1e-5)


def test_lda_takes_the_same_last_two_steps():
    assert ours(Model("lda", "none"))[-2:] == pytest.approx(rows(lda(X, Y)))


def test_each_one_fits_on_a_screen():
    methods = [row.method for row in (*ALGORITHMS.values(), *DESCENTS.values())]
    codes = {method.code for method in methods if not method.runs_its_code}
    assert len(codes) == 7
    assert all(len(inspect.getsourcelines(code)[0]) <= 25 for code in codes)
