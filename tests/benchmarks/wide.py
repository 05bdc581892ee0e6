"""Many features and sparse data, beside scikit-learn's fastest solver, and how the cost grows.

    uv run python -m tests.benchmarks.wide

The rival is found and timed as in solvers.py.
"""

import tracemalloc
import warnings
from functools import partial

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import Lasso
from threadpoolctl import threadpool_limits

from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.driver import final, fit
from tests.benchmarks.solvers import CONTESTS, HEADER, Contest, clouds, logistic, race_on, seconds
from tests.benchmarks.wide_data import pictures, word_counts
from tests.core.problems import problem_of, sparse_problem

NAMED = {contest.name: contest for contest in CONTESTS}
LOGISTIC, SOFTMAX = NAMED["Logistic"], NAMED["Softmax, 3 classes"].model


def without(contest, *solvers):
    """Solvers that would only use up the time, or the memory, at this size."""
    rest = {name: make for name, make in contest.other_boundaries.items() if name not in solvers}
    return Contest(contest.name, contest.model, rest)


def races():
    tall = clouds(10_000, 60, 2, separable=False)
    yield LOGISTIC, tall
    yield NAMED["Squared-hinge SVM"], tall
    yield without(LOGISTIC, "newton-cholesky"), sparse_problem(*word_counts(2_000, 4_100, 12))
    documents = sparse_problem(*word_counts(20_000, 50_000, 60))
    yield without(LOGISTIC, "newton-cholesky"), documents
    solvers = logistic("newton-cg", "newton-cholesky", "lbfgs", "sag", "saga")
    yield Contest("Softmax, digits", SOFTMAX, solvers), problem_of(*load_digits(return_X_y=True))
    solvers = logistic("newton-cg", "lbfgs")
    yield Contest("Softmax, pictures", SOFTMAX, solvers), problem_of(*pictures(10_000))
    lasso = Model("least-squares", "l1", alpha=0.001)
    yield Contest("Lasso", lasso, {"Lasso": partial(Lasso, alpha=0.001)}), documents
    yield NAMED["Perceptron, separable"], sparse_problem(*word_counts(2_000, 4_100, 12, noise=0))


def growth():
    """A run to watch, with every step kept, on ten times the rows and the same vocabulary."""
    costs = []
    for rows in (2_000, 20_000):
        problem = sparse_problem(*word_counts(rows, 20_000, 60))
        time = min(seconds(partial(fit, problem, Model())) for _ in range(3))
        tracemalloc.start()
        fit(problem, Model())
        steps = tracemalloc.get_traced_memory()[1]
        tracemalloc.reset_peak()
        finish(final(problem, Model()))
        costs.append((time, steps / 1e6, tracemalloc.get_traced_memory()[1] / 1e6))
        tracemalloc.stop()
    names = ("Time, s", "Added memory, MB", "The same without the steps")
    print("\n| From 2,000 to 20,000 sparse rows | Before | After | Growth |\n|---|---:|---:|---:|")
    for name, (small, large) in zip(names, np.transpose(costs), strict=True):
        print(f"| {name} | {small:.3g} | {large:.3g} | {large / small:.1f}× |")


def main():
    print(HEADER)
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for contest, problem in races():
            print(race_on(contest, problem, allowed=25.0), flush=True)
        growth()


if __name__ == "__main__":
    main()
