"""The scikit-learn code that fits the same model as ours.

Each recipe fits the features Z to the class numbers y, and leaves the fitted binary or joint
models in the list `fitted`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, log10

import numpy as np

from playground.core.arrays import Floats
from playground.core.model import Model
from playground.core.problem import Problem
from playground.core.run import Ending
from playground.core.space import moments

_LINEAR = "from sklearn.linear_model import "
_SVM = "from sklearn.svm import "
_FREE_INTERCEPT = "# liblinear penalizes b too. A large intercept_scaling makes that negligible."
_NOT_UNIQUE = "Where several sets of weights are equally good, each program may pick another."
_SLOW_SVC_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Trained:
    """What our own run did."""

    problem: Problem
    model: Model
    seed: int
    start: Floats  # (K, d+1)
    weights: Floats  # (K, d+1)
    ending: Ending
    updates: Sequence[Sequence[int]]  # For each row of weights, the points that moved it.


@dataclass(frozen=True)
class Recipe:
    imports: tuple[str, ...]
    code: tuple[str, ...]
    notes: tuple[str, ...] = ()  # Why the two results may differ.
    may_center: bool = True  # Whether shifting the features leaves the answer as it is.


def recipe_for(run: Trained) -> Recipe:
    return _RECIPES[run.model.algorithm](run)


def _fit(source: str, call: str, *comments: str, each: bool = False, data: str = "Z, y") -> Recipe:
    """One estimator, or with `each` a copy of it for each class against the rest."""
    imports: tuple[str, ...] = (source + call.partition("(")[0],)
    fitted = f"[model.fit({data})]"
    if each:
        imports += ("from sklearn.multiclass import OneVsRestClassifier",)
        fitted = f"OneVsRestClassifier(model).fit({data}).estimators_"
    return Recipe(imports, (*comments, f"model = {call}", f"fitted = {fitted}"))


def _several(run: Trained) -> bool:
    return len(run.problem.classes) > 2


def _least_squares(run: Trained) -> Recipe:
    model = run.model
    if model.penalty == "l2":
        return _fit(_LINEAR, f'RidgeClassifier(alpha={model.alpha!r}, solver="svd")')
    call = "LinearRegression(tol=1e-14)"
    if model.penalty == "l1":
        call = f"Lasso(alpha={model.alpha!r}, tol=1e-10, max_iter=1_000_000)"
    members = "y[:, None] == np.arange(len(CLASSES))" if _several(run) else "y == 1"
    recipe = _fit(_LINEAR, call, data=f"Z, np.where({members}, 1.0, -1.0)")
    return replace(recipe, notes=(_NOT_UNIQUE,))


def _logistic(run: Trained) -> Recipe:
    model = run.model
    softmax = model.is_softmax(len(run.problem.classes))
    C, alpha = ("np.inf", "0") if model.penalty == "none" else (repr(model.C), f"1 / {model.C!r}")
    old = new = 'solver="newton-cholesky", tol=1e-10, max_iter=1000'
    comments = ["# scikit-learn 1.10 replaced C with alpha = 1/C."]
    if model.penalty == "l1" and softmax:
        old = new = 'l1_ratio=1, solver="saga", tol=1e-9, max_iter=100_000, random_state=0'
    elif model.penalty == "l1":
        new = 'l1_ratio=1, solver="newton-cd-gram", tol=1e-8, max_iter=1000'
        old = 'l1_ratio=1, solver="liblinear", intercept_scaling=1e4, tol=1e-8, '
        old += "max_iter=1000, random_state=0"
        comments.append(_FREE_INTERCEPT)
    choice = (
        'if "alpha" in LogisticRegression().get_params():',
        f"    options = dict(alpha={alpha}, {new})",
        "else:",
        f"    options = dict(C={C}, {old})",
    )
    each = _several(run) and not softmax
    recipe = _fit(_LINEAR, "LogisticRegression(**options)", *comments, *choice, each=each)
    notes = [] if model.penalty == "l2" else [_NOT_UNIQUE]
    if softmax:
        notes.append("The intercepts may all be off by one number, which changes no probability.")
    return replace(recipe, notes=tuple(notes))


def _svc(run: Trained, C: float, *comments: str) -> Recipe:
    call = f'SVC(kernel="linear", C={C!r}, tol=1e-6, max_iter=10_000_000)'
    notes: tuple[str, ...] = ("SVC can stop short of the optimum on features of unlike scales.",)
    if len(run.problem.train) > _SLOW_SVC_ROWS:
        notes += ("On this many rows it may run for hours.",)
    return replace(_fit(_SVM, call, *comments, each=_several(run)), notes=notes)


def _svm(run: Trained) -> Recipe:
    recipe = _svc(run, run.model.C)
    return replace(recipe, notes=(*recipe.notes, "Sometimes a whole range of b is equally good."))


def _max_margin(run: Trained) -> Recipe:
    w = run.weights[:, :-1]
    if run.model.standardize:
        w = w * moments(run.problem.train.X)[1]
    # No point's multiplier exceeds ½‖w‖², so any larger C gives the hard margin.
    needed = max(1.0, float((w * w).sum(axis=1).max()))
    C = 10.0 ** (ceil(log10(needed)) + 2)
    return _svc(run, C, "# With so large a C no point enters the margin, if that can be done.")


def _svm_squared(run: Trained) -> Recipe:
    model = run.model
    # With L1, rounding keeps liblinear from meeting a tighter tolerance.
    tolerance = "1e-6" if model.penalty == "l1" else "1e-10"
    call = (
        f'LinearSVC(C={model.C!r}, penalty="{model.penalty}", dual=False, intercept_scaling=1e3, '
        f"tol={tolerance}, max_iter=100_000, random_state=0)"
    )
    recipe = _fit(_SVM, call, _FREE_INTERCEPT)
    return replace(recipe, notes=(_NOT_UNIQUE,) if model.penalty == "l1" else ())


def _lda(run: Trained) -> Recipe:
    note = (
        "They differ where the covariance is singular: scikit-learn drops a direction in which "
        "no class spreads, and Linear Playground keeps it."
    )
    source, train = "from sklearn.discriminant_analysis import ", run.problem.train
    if any(np.ptp(train.X[train.y == k], axis=0).any() for k in range(len(run.problem.classes))):
        recipe = _fit(source, "LinearDiscriminantAnalysis()")
    else:
        recipe = _fit(
            source,
            'LinearDiscriminantAnalysis(solver="lsqr")',
            "# No class spreads at all. scikit-learn accepts that only with this solver, and",
            "# only with more rows than classes. Repeating every row changes nothing.",
            data="np.tile(Z, (2, 1)), np.tile(y, 2)",
        )
    return replace(recipe, notes=(note,))


def _perceptron(run: Trained) -> Recipe:
    model, n = run.model, len(run.problem.train)
    notes = ("A point exactly on the line turns on the last digit, and can part the two runs.",)
    options = f"eta0={model.rate or 1.0!r}, shuffle=False"
    visits = [_visits(rows, n, run.seed if model.shuffle else None) for rows in run.updates]
    if run.ending is Ending.CONVERGED and not model.shuffle and not run.start.any():
        call = f"Perceptron({options}, tol=None, max_iter={ceil(max(visits) / n) + 1})"
        return replace(_fit(_LINEAR, call), notes=notes, may_center=False)

    start = run.start.copy()
    if model.standardize:
        center, spread = moments(run.problem.train.X)
        start[:, -1] += start[:, :-1] @ center
        start[:, :-1] *= spread
    order = "random.permutation(len(y))" if model.shuffle else "np.arange(len(y))"
    code = (
        "# scikit-learn counts passes, not updates. So show it the same points in the same",
        "# order, up to the one that made our last update.",
        f"starts = np.array({start.tolist()})",
        "fitted = []",
        f"for label, start, visits in zip({list(run.problem.positives)}, starts, {visits}):",
        f"    model = Perceptron({options})",
        "    model.coef_, model.intercept_ = start[None, :-1], start[-1:]",
        *([f"    random = np.random.default_rng({run.seed})"] if model.shuffle else []),
        "    for done in range(0, visits, len(y)):",
        f"        rows = {order}[: visits - done]",
        "        model.partial_fit(Z[rows], y[rows] == label, classes=[False, True])",
        "    fitted.append(model)",
    )
    return Recipe((_LINEAR + "Perceptron",), code, notes, may_center=False)


def _visits(updates: Sequence[int], n: int, seed: int | None) -> int:
    """How many points the perceptron had looked at when it made the last of these updates."""
    random = np.random.default_rng(seed or 0)
    passes, place, places = 0, n, np.arange(n)
    for row in updates:
        # The weights rest between updates, so each is made at the first visit to its point.
        if places[row] <= place:
            passes += 1
            if seed is not None:
                places[random.permutation(n)] = np.arange(n)
        place = int(places[row])
    return (passes - 1) * n + place + 1 if updates else 0


_RECIPES: dict[str, Callable[[Trained], Recipe]] = {
    "perceptron": _perceptron,
    "least-squares": _least_squares,
    "logistic": _logistic,
    "svm": _svm,
    "svm-squared": _svm_squared,
    "max-margin": _max_margin,
    "lda": _lda,
}
