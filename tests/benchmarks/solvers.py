"""Full-step fits beside the fastest scikit-learn solver that reaches the same objective.

    uv run python -m tests.benchmarks.solvers

Every solver that scikit-learn has for a model is tried, at ever tighter tolerances until its
objective is within 1e-6 of ours. The fastest that gets there and our own fit are then timed in
turns, and the best time of each is reported. Both sides get one thread and the same points.
"""

import multiprocessing
import signal
import time
import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import (
    Lasso,
    LinearRegression,
    LogisticRegression,
    Perceptron,
    Ridge,
    RidgeClassifier,
)
from sklearn.svm import SVC, LinearSVC
from threadpoolctl import threadpool_limits

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.data.table import Table
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.task import finish
from playground.core.training.driver import final

SIZES = ((150, 2), (10_000, 2), (1_000_000, 2), (10_000, 60))
TOLERANCES = (1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8)
SAME = 1e-6
SEARCH_SECONDS = 8.0
HEADER = """\
| Model | Rows × features | Ours, ms | scikit-learn, ms | Its fastest solver | Speed-up |
|---|---|---:|---:|---|---:|"""


def logistic(*solvers):
    return {s: partial(LogisticRegression, solver=s, max_iter=10_000) for s in solvers}


# liblinear penalizes the intercept, less so the larger its scaling. Either may be the quicker.
def liblinear(name, make, **settings):
    return {
        f"{name}, intercept_scaling={scaling}": partial(
            make, intercept_scaling=scaling, max_iter=1_000_000, random_state=0, **settings
        )
        for scaling in (1, 10, 1000)
    }


def without_tolerance(make, **settings):
    return lambda tol: make(**settings)


@dataclass(frozen=True)
class Contest:
    name: str
    model: Model
    other_boundaries: dict
    classes: int = 2  # A number has none.


def ridges(make, **settings):
    solvers = ("cholesky", "svd", "lsqr", "sparse_cg")
    return {s: partial(make, solver=s, **settings) for s in solvers}


LASSOS = {
    "Lasso": partial(Lasso, alpha=0.01),
    "Lasso, precompute": partial(Lasso, alpha=0.01, precompute=True),
}
SMOOTH = ("lbfgs", "newton-cholesky", "newton-cg", "sag", "saga")
CONTESTS = (
    Contest(
        "Logistic",
        Model(),
        logistic(*SMOOTH) | liblinear("liblinear", LogisticRegression, solver="liblinear"),
    ),
    Contest("Softmax, 3 classes", Model(multiclass="softmax"), logistic(*SMOOTH), classes=3),
    Contest(
        "SVM",
        Model("svm"),
        {"SVC": partial(SVC, kernel="linear")} | liblinear("LinearSVC", LinearSVC, loss="hinge"),
    ),
    Contest(
        "Squared-hinge SVM",
        Model("svm-squared"),
        liblinear("LinearSVC", LinearSVC, dual=False)
        | liblinear("LinearSVC dual", LinearSVC, dual=True),
    ),
    Contest("Ridge", Model("least-squares"), ridges(RidgeClassifier)),
    Contest(
        "LDA",
        Model("lda", "none"),
        {
            s: without_tolerance(LinearDiscriminantAnalysis, solver=s)
            for s in ("lsqr", "eigen", "svd")
        },
    ),
    Contest("Lasso", Model("least-squares", "l1", alpha=0.01), LASSOS),
    Contest(
        "Perceptron, separable",
        Model("perceptron", "none", max_steps=100_000),
        {},
    ),
    Contest(
        "Least squares, a number",
        Model("least-squares", "none"),
        {"LinearRegression": without_tolerance(LinearRegression)} | ridges(Ridge, alpha=0),
        classes=0,
    ),
    Contest("Ridge, a number", Model("least-squares"), ridges(Ridge), classes=0),
    Contest("Lasso, a number", Model("least-squares", "l1", alpha=0.01), LASSOS, classes=0),
)


def clouds(rows, features, classes, separable):
    """Unit Gaussians whose centers are about 2 apart, or those points with a band cut out."""
    random = np.random.default_rng(0)
    y = random.permutation(np.arange(rows) % classes)
    axes = np.linalg.qr(random.normal(size=(features, 2)))[0].T
    angles = 2 * np.pi * np.arange(classes) / classes
    centers = np.column_stack([np.cos(angles), np.sin(angles)]) @ axes
    X = random.normal(size=(rows, features)) + centers[y]
    if separable:
        side = np.sign(X @ axes[0])
        X, y = X + 0.1 * side[:, None] * axes[0], (side > 0).astype(int)
    names = [str(j) for j in range(max(features, classes))]
    data = Dataset.of("clouds", names[:features], names[:classes], X, y)
    return prepare(Experiment(data, Features(tuple(range(features)))).selection)


def noisy_plane(rows, features):
    """Unit Gaussian features, and a number that is linear in them but for unit noise."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, features))
    y = X @ random.normal(size=features) + 3 + random.normal(size=rows)
    names = [str(j) for j in range(features + 1)]
    table = Table.of_numbers(names, np.asfortranarray(np.column_stack([X, y])))
    data = Dataset.labeled("plane", table, features, TargetKind.NUMBER)
    return prepare(Experiment(data, Features(tuple(range(features)))).selection)


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def matches(problem, model, ours, estimator):
    weights = np.column_stack([np.atleast_2d(estimator.coef_), np.ravel(estimator.intercept_)])
    if model.algorithm == "perceptron" and problem.features.is_sparse:
        return True  # On sparse rows its intercept moves slower, so only the passes are the same.
    if ours.objective is None:
        return np.allclose(weights, ours.weights, rtol=2e-2, atol=1e-6)
    return objective_value(problem, model, weights) <= ours.objective * (1 + SAME)


def first_match(problem, model, ours, make, X, y, allowed, to_beat):
    """(seconds, tolerance) of the loosest fit that matches, or None if none does in time.

    It runs in a child process, the only way to stop a solver that would take hours. What it
    is allowed is processor time, so a busy machine does not rule a solver out.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def search():
        for tol in TOLERANCES:
            estimator = make(tol=tol)
            signal.setitimer(signal.ITIMER_PROF, allowed)  # The signal ends the process.
            took = min(seconds(partial(estimator.fit, X, y)) for _ in range(1 + 2 * (len(y) < 999)))
            signal.setitimer(signal.ITIMER_PROF, 0)
            if matches(problem, model, ours, estimator):
                return sender.send((took, tol))
            if took > to_beat:  # A tighter tolerance would only take longer.
                return None

    child = multiprocessing.get_context("fork").Process(target=search)
    child.start()
    child.join()
    return receiver.recv() if receiver.poll() else None


def race(contest, rows, features):
    if not contest.classes:
        return race_on(contest, noisy_plane(rows, features))
    separable = contest.model.algorithm == "perceptron"
    return race_on(contest, clouds(rows, features, contest.classes, separable))


def race_on(contest, problem, allowed=SEARCH_SECONDS):
    model, is_perceptron = contest.model, contest.model.algorithm == "perceptron"
    X, (rows, features) = problem.train.X, problem.train.X.shape
    ours, outcome = finish(final(problem, model))
    assert outcome.ending == "converged"
    X = X if problem.features.is_sparse else np.ascontiguousarray(X)
    y = problem.train.y.astype(np.int64 if contest.classes else np.float64)
    y = 2.0 * y - 1 if contest.name == "Lasso" else y
    other_boundaries = contest.other_boundaries
    if is_perceptron:
        # Ours ends with a clean pass. scikit-learn is told beforehand how many are needed.
        make = partial(Perceptron, shuffle=False, tol=None, max_iter=int(np.ceil(ours.passes)))
        other_boundaries = {"Perceptron": without_tolerance(make)}

    limit, winner = allowed, None
    for name, make in other_boundaries.items():
        to_beat = 0.05 + winner[0] if winner else np.inf
        found = first_match(problem, model, ours, make, X, y, allowed, to_beat)
        if found and (winner is None or found[0] < winner[0]):
            winner = (found[0], name, make(tol=found[1]))
            allowed = min(allowed, 0.15 + 2 * found[0])

    mine, theirs, spent = [], [], time.process_time()
    while len(mine) < 2 or (len(mine) < 200 and time.process_time() - spent < 0.5):
        mine.append(seconds(lambda: finish(final(problem, model))))
        if winner:
            theirs.append(seconds(partial(winner[2].fit, X, y)))
    row = f"| {contest.name} | {rows:,} × {features:,} | {min(mine) * 1e3:,.2f} |"
    if not winner:
        return f"{row} – | none within {limit:g} s | – |"
    return f"{row} {min(theirs) * 1e3:,.2f} | {winner[1]} | {min(theirs) / min(mine):.3g}× |"


def main():
    print(HEADER)
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for contest in CONTESTS:
            for rows, features in SIZES:
                print(race(contest, rows, features), flush=True)


if __name__ == "__main__":
    main()
