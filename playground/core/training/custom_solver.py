"""A student's own solver as an algorithm: a generator `mine(X, y)` of (w, b), with y = ±1."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import dedent
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import MAX_MAGNITUDE, BadInput
from playground.core.models.algorithms import Algorithm, Method
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverFailure, SolverInput
from playground.core.step_details import CustomStep
from playground.core.training.interruptible import Interruptible
from playground.core.words import counted

CustomSolver = Callable[[Any, Any], Any]

# The running time that it may take between two yields: this much, and more for each point.
PATIENCE_SECONDS = 5.0
_SECONDS_PER_POINT = 1e-4


def custom_algorithm(solver: CustomSolver) -> Algorithm:
    if not callable(solver) or isinstance(solver, type):
        raise BadInput("A solver must be a function of X and y that yields (w, b).")
    name = getattr(_function(solver), "__name__", type(solver).__name__)
    return Algorithm(
        f"{name}()",
        f"{name}()" if len(name) < 19 else f"{name[:17]}…",
        "Your own solver, run afresh at each change.",
        method=Method(
            name,
            partial(_iterates, solver, name),
            _function(solver),
            CustomStep,
            rescales=False,
            runs_its_code=True,
            source=_source(_function(solver)),
        ),
        penalties=("none",),
        strength=None,
        settings=("max_steps",),
        formula=f"for w, b in {name}(X, y)",
    )


def _function(solver: CustomSolver) -> CustomSolver:
    return _function(solver.func) if isinstance(solver, partial) else solver


def _source(function: CustomSolver) -> str:
    """Read at once, since the user may go on editing the file while the window is open."""
    try:
        return dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return "# Python has kept no source of it."


def _iterates(solver: CustomSolver, name: str, inputs: SolverInput) -> Iterates:
    # Copies, since a solver may well shuffle them.
    X, y = inputs.coordinates.A[:-1].T.copy(), inputs.y.astype(np.int64)
    function = _function(solver)
    code = getattr(
        function if inspect.isroutine(function) else type(function).__call__, "__code__", None
    )

    def steps() -> Iterator[Floats]:
        pairs = solver(X, y)
        if not isinstance(pairs, Iterator):
            raise SolverFailure("has no yield. After each update, write  yield w, b")
        for pair in pairs:
            yield _weights(pair, X.shape[1])

    patience = PATIENCE_SECONDS + _SECONDS_PER_POINT * len(y)
    with Interruptible(steps(), code) as running:
        while not running.ended:
            if (weights := running.advance()) is not None:
                yield Iterate(weights, detail=CustomStep(running.line))
            elif running.seconds_since_yield > patience:
                raise SolverFailure(
                    f"At line {running.line}, {name} has run for {patience:.0f} seconds without "
                    "a yield. Does it return when it is done?"
                )
            else:
                yield None
    if running.error:
        raise SolverFailure(_sentence(running, running.error, name))
    return Ending.RETURNED


def _weights(pair: Any, features: int) -> Floats:
    if not isinstance(pair, tuple | list):
        raise SolverFailure(f"yielded {type(pair).__name__}, where a pair (w, b) is needed.")
    if len(pair) != 2:
        raise SolverFailure(
            f"yielded {counted(len(pair), 'value')}, where a pair (w, b) is needed."
        )
    try:
        w, b = (np.asarray(part).astype(np.float64, casting="same_kind") for part in _numeric(pair))
    except (TypeError, ValueError, OverflowError):
        raise SolverFailure("yielded a w or a b that is not made of real numbers.") from None
    if w.size != features or w.squeeze().ndim > 1:
        raise SolverFailure(
            f"yielded a w of shape {w.shape}, where one number for each feature is "
            f"needed: shape ({features},)."
        )
    if b.size != 1:
        raise SolverFailure(f"yielded a b of shape {b.shape}, where one number is needed.")
    weights: Floats = np.append(w, b)
    if np.isnan(weights).any():
        raise SolverFailure(
            "yielded NaN. Look for a division by zero, or a rate that is too large."
        )
    if np.abs(weights).max() > MAX_MAGNITUDE:
        raise SolverFailure(f"yielded a weight beyond ±{MAX_MAGNITUDE:g}. Is the rate too large?")
    return weights


def _numeric(pair: Any) -> Iterator[Any]:
    """Fractions and other numbers of Python's own become floats. None would become NaN."""
    for part in map(np.asarray, pair):
        yield np.vectorize(float, otypes=[float])(part) if part.dtype == object else part


def _sentence(running: Interruptible[Floats], error: BaseException, name: str) -> str:
    if isinstance(error, SolverFailure):
        return f"At line {running.line}, {name} {error}"
    places = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in places if running.is_users(frame.f_code)]
    cause = " ".join(traceback.format_exception_only(error)[0].split())[:200].rstrip(".")
    return f"At line {lines[-1] if lines else running.line}, {name} raised {cause}."
