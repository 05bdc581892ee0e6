"""The time of a separability verdict beside that of one logistic fit on the same points."""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.problem import Problem, prepare
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.separability.fewest_errors import can_count, fewest_errors
from playground.core.separability.questions import against_rest
from playground.core.task import finish
from playground.core.training.driver import fit

REPEATS = 7


def clouds(rows: int, kind: str) -> Problem:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 2))
    if kind == "hairline gap":
        labels = X[:, 0] + X[:, 1] > 0
    else:
        labels = np.arange(rows) % 2 == 1
        X[labels] += 9 if kind == "separable" else 1
    return prepare(Experiment(Dataset.of(kind, ("x", "y"), ("A", "B"), X, labels)).selection)


def milliseconds(work: Callable[[], object]) -> float:
    """The median of several runs, after one to warm up."""
    times = []
    for _ in range(REPEATS + 1):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return 1000 * median(times[1:])


def row(rows: int, kind: str) -> str:
    problem = clouds(rows, kind)
    X, positive = problem.train.X, problem.train.y == 1
    assert finish(against_rest(problem))[0].separable == (kind != "overlapping")
    verdict = milliseconds(lambda: finish(against_rest(problem)))
    logistic = milliseconds(partial(fit, problem, Model(full_steps=True)))
    fewest = ""
    if can_count(problem):
        fewest = f"{milliseconds(lambda: finish(fewest_errors(X, positive))):.1f}"
    ratio = verdict / logistic
    return f"| {rows:,} | {kind} | {verdict:.1f} | {logistic:.1f} | {ratio:.2f} | {fewest} |"


def main() -> None:
    print("| Points | Classes | Verdict (ms) | Logistic fit (ms) | Ratio | Fewest errors (ms) |")
    print("|---:|---|---:|---:|---:|---:|")
    for rows in (100, 1_000, 1_000_000):
        for kind in ("separable", "hairline gap", "overlapping"):
            print(row(rows, kind), flush=True)


if __name__ == "__main__":
    main()
