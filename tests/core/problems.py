"""Small problems that the tests of training share."""

import numpy as np
from sklearn.datasets import load_iris

from playground.core.data.columns import CategoryColumn, NumberColumn, SparseColumn
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.data.table import Table
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.matrix import sparse
from playground.core.models.algorithms import ALGORITHMS
from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.driver import final


def problem_of(X, y, lift="none", **settings):
    X = np.asarray(X, dtype=float).reshape(len(y), -1)
    columns = [f"x{j}" for j in range(X.shape[1])]
    data = Dataset.of("test", columns, [f"c{k}" for k in range(max(y) + 1)], X, y)
    return prepare(Experiment(data, Features(tuple(range(X.shape[1])), lift), **settings).selection)


def sparse_problem(X, y, **settings):
    """Whole numbers in y are classes."""
    y = np.asarray(y)
    if y.dtype.kind == "f":
        label, kind = NumberColumn("y", y), TargetKind.NUMBER
    else:
        levels = tuple(f"c{k}" for k in range(y.max() + 1))
        label, kind = CategoryColumn("y", y, levels), TargetKind.CLASSES
    table = Table((SparseColumn("x", np.arange(len(y)), sparse(X)), label))
    data = Dataset.labeled("test", table, 1, kind)
    return prepare(Experiment(data, Features((0,)), **settings).selection)


def clouds(rows=60, features=2, classes=2, apart=1.0, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    centers = apart * random.normal(size=(classes, features))
    return random.normal(size=(rows, features)) + centers[y], y


def optimum(X, y, model):
    step, outcome = finish(final(problem_of(X, y), model))
    assert outcome.ending == "converged"
    return step


def name_of(model):
    return f"{model.algorithm}-{model.penalty}-{model.multiclass}-{model.solver}"


IRIS = load_iris(return_X_y=True)
HARD_IRIS = (IRIS[0][50:], IRIS[1][50:] - 1)
XOR = (np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), [0, 0, 1, 1])
SEPARATE = (
    np.array([[-4.0, 1], [-2, -2], [-1, 1], [-3, 3], [2, 0], [1, 3], [3, -1], [4, 2]]),
    [0, 0, 0, 0, 1, 1, 1, 1],
)

EVERY_MODEL = [
    Model(row.id, penalty, multiclass=scheme, solver=solver)
    for row in ALGORITHMS.values()
    for penalty in row.penalties
    for scheme in (("ovr", "softmax") if row.has_softmax else ("ovr",))
    for solver in row.solvers
]
WITH_A_LOSS = [m for m in EVERY_MODEL if m.spec.loss and m.solver == "auto"]
PENALIZED = [m for m in WITH_A_LOSS if m.penalty != "none"]


def number_problem(X, y, lift="none", fill=False, **settings):
    X = np.asarray(X, dtype=float).reshape(len(y), -1)
    names = [*(f"x{j}" for j in range(X.shape[1])), "y"]
    table = Table.of_numbers(names, np.asfortranarray(np.column_stack([X, y])))
    data = Dataset.labeled("test", table, X.shape[1], TargetKind.NUMBER)
    features = Features(tuple(range(X.shape[1])), lift, fill=fill)
    return prepare(Experiment(data, features, **settings).selection)


def slope_with_noise(rows=40, features=2, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, features)) * np.arange(1, features + 1) + 3
    return X, X @ random.normal(size=features) + 7 + random.normal(size=rows)
