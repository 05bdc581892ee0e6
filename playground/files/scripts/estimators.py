"""The scikit-learn code that fits the same model as ours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, log2, log10

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.constant_columns import without_rounding
from playground.core.data.moments import moments, usable_scale
from playground.core.matrix import dense, dense_row, row_entries, stored_values
from playground.core.models.model import Model
from playground.core.run import Ending
from playground.files.scripts.recipe import Recipe, Trained
from playground.files.scripts.scipy_recipe import scipy_recipe

_LINEAR = "from sklearn.linear_model import "
_SVM = "from sklearn.svm import "
_FREE_INTERCEPT = "# liblinear penalizes b too. A large intercept_scaling makes that negligible."
_NOT_UNIQUE = "Where several sets of weights are equally good, each program may pick another."
_SLOW_SVC_ROWS = 20_000
_MOST_FOR_A_HESSIAN = 2_000  # Weights that are fitted together.
_BLOCK_VALUES = 2_000_000
_ROUNDING = 1e-12  # Of a score, as a share of the size of its terms.


def recipe_for(run: Trained) -> Recipe:
    return _RECIPES.get(run.model.spec.estimator, scipy_recipe)(run)


def _fit(source: str, call: str, *setup: str, data: str = "Z, y") -> Recipe:
    code = (*setup, f"model = {call}", f"fitted = [model.fit({data})]")
    return Recipe((source + call.partition("(")[0],), code)


def _classifier(run: Trained, source: str, call: str, *setup: str, each: bool = False) -> Recipe:
    """One estimator, or with `each` a copy of it for each class against the rest."""
    recipe = _fit(source, call, *setup, data=f"Z, y{run.sample_weight}")
    if not each:
        return recipe
    copies = (
        "fitted = [",
        f"    clone(model).fit(Z, y == label{run.sample_weight})",
        "    for label in range(len(CLASSES))",
        "]",
    )
    return Recipe((*recipe.imports, "from sklearn.base import clone"), recipe.code[:-1] + copies)


def _several(run: Trained) -> bool:
    return len(run.problem.classes) > 2


def _least_squares(run: Trained) -> Recipe:
    model, target = run.model, "y"
    if model.penalty == "l2":
        name = "RidgeClassifier" if run.problem.classes else "Ridge"
        solver = '"lsqr", tol=1e-12, max_iter=100_000' if run.is_sparse else '"svd"'
        call = f"{name}(alpha={model.alpha!r}, solver={solver})"
        return _fit(_LINEAR, call, data=f"Z, y{run.sample_weight}")
    call = "LinearRegression(**options)"
    setup = ["options = dict(tol=1e-14) if VERSION >= (1, 7) else {}"]
    if model.penalty == "l1":
        call, setup = f"Lasso(alpha={model.alpha!r}, tol=1e-10, max_iter=1_000_000)", []
    if run.problem.classes:
        members = "y[:, None] == np.arange(len(CLASSES))" if _several(run) else "y == 1"
        target = "signs"
        setup.append(f"signs = np.where({members}, 1.0, -1.0)")
    recipe = _fit(_LINEAR, call, *setup, data=f"Z, {target}{run.sample_weight}")
    return replace(recipe, notes=(_NOT_UNIQUE,), may_scale=model.penalty == "none")


def _logistic(run: Trained) -> Recipe:
    model = run.model
    softmax = model.is_softmax(len(run.problem.classes))
    each = _several(run) and not softmax
    is_wide = run.is_sparse or run.weights[: None if softmax else 1].size > _MOST_FOR_A_HESSIAN
    choice = _by_version(_logistic_options(model, softmax, is_wide))
    recipe = _classifier(run, _LINEAR, "LogisticRegression(**options)", *choice, each=each)
    notes = [] if model.penalty == "l2" else [_NOT_UNIQUE]
    if softmax:
        notes.append("The intercepts may all be off by one number, which changes no probability.")
    return replace(recipe, notes=tuple(notes))


def _logistic_options(model: Model, softmax: bool, is_wide: bool) -> dict[int, tuple[str, ...]]:
    """The lines that set `options`, by the first minor release that needs them."""
    C = "C=np.inf" if model.penalty == "none" else f"C={model.C!r}"
    alpha = "alpha=0" if model.penalty == "none" else f"alpha=1 / {model.C!r}"

    def options(*parts: str) -> str:
        return f"options = dict({', '.join(parts)})"

    if model.penalty != "l1":
        newton = 'solver="newton-cholesky", tol=1e-10, max_iter=1000'
        if is_wide:
            new, old = (f'solver="newton-cg", tol=1e-{k}, max_iter=1000' for k in (9, 6))
            return {10: (options(alpha, new),), 4: (options(C, new),), 3: (options(C, old),)}
        if not softmax:
            return {10: (options(alpha, newton),), 3: (options(C, newton),)}
        return {
            10: (options(alpha, newton),),
            6: (options(C, newton),),
            3: (
                "# Here newton-cholesky would fit each class against the rest.",
                options(C, 'solver="newton-cg", tol=1e-6, max_iter=1000'),
            ),
        }
    newest = solver = 'solver="saga", tol=1e-9, max_iter=100_000, random_state=0'
    comments: tuple[str, ...] = ()
    if not softmax:
        newest = f'solver="newton-cd{"" if is_wide else "-gram"}", tol=1e-8, max_iter=1000'
        solver = 'solver="liblinear", intercept_scaling=1e4, tol=1e-8, max_iter=1000, '
        solver += "random_state=0"
        comments = (_FREE_INTERCEPT,)
    return {
        10: (options(alpha, "l1_ratio=1", newest),),
        8: (*comments, options(C, "l1_ratio=1", solver)),
        3: (options(C, 'penalty="l1"', solver),),
    }


def _by_version(branches: dict[int, tuple[str, ...]]) -> list[str]:
    """An if statement over minor releases, given from the newest to the oldest."""
    lines: list[str] = []
    for minor, body in branches.items():
        test = f"{'elif' if lines else 'if'} VERSION >= (1, {minor}):"
        lines += ["else:" if minor == min(branches) else test, *(f"    {line}" for line in body)]
    return lines


def _svc(run: Trained, C: float, *comments: str) -> Recipe:
    call = f'SVC(kernel="linear", C={C!r}, tol=1e-6, max_iter=10_000_000)'
    notes: tuple[str, ...] = ("SVC can stop short of the optimum on features of unlike scales.",)
    if len(run.problem.train) > _SLOW_SVC_ROWS:
        notes += ("On this many rows it may run for hours.",)
    return replace(_classifier(run, _SVM, call, *comments, each=_several(run)), notes=notes)


def _svm(run: Trained) -> Recipe:
    if not run.model.spec.loss:
        return _hard_margin(run)
    recipe = _svc(run, run.model.C)
    return replace(recipe, notes=(*recipe.notes, "Sometimes a whole range of b is equally good."))


def _hard_margin(run: Trained) -> Recipe:
    w = run.weights[:, :-1]
    if run.model.standardize:
        w = w * usable_scale(run.problem.train.spread)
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
    recipe = _classifier(run, _SVM, call, _FREE_INTERCEPT)
    return replace(recipe, notes=(_NOT_UNIQUE,) if model.penalty == "l1" else ())


def _lda(run: Trained) -> Recipe:
    note = (
        "They differ where the covariance is singular: scikit-learn drops a direction in which "
        "no class spreads, and Linear Playground keeps it."
    )
    source, train = "from sklearn.discriminant_analysis import ", run.problem.train
    X = dense(train.X)
    if any(np.ptp(X[train.y == k], axis=0).any() for k in range(len(run.problem.classes))):
        recipe = _fit(source, "LinearDiscriminantAnalysis(tol=1e-7)")
        recipe = replace(recipe, code=(*recipe.code, *_older_covariance(run)))
    else:
        recipe = _fit(
            source,
            'LinearDiscriminantAnalysis(solver="lsqr")',
            "# No class spreads at all. scikit-learn accepts that only with this solver, and",
            "# only with more rows than classes. Repeating every row changes nothing.",
            data="np.tile(Z, (2, 1)), np.tile(y, 2)",
        )
    setup = ["Z = Z.toarray()  # This estimator takes no sparse matrix."] * run.is_sparse
    return replace(recipe, code=(*setup, *recipe.code, *_weighted_priors(run)), notes=(note,))


def _weighted_priors(run: Trained) -> tuple[str, ...]:
    if run.class_weights is None:
        return ()
    return (
        "# A class's weight scales its prior, which moves only the intercept.",
        "shift = np.log(class_weights / class_weights[y].mean())",
        f"model.intercept_ = model.intercept_ + {'shift' if _several(run) else 'np.diff(shift)'}",
    )


def _older_covariance(run: Trained) -> tuple[str, ...]:
    odds = "np.log(model.priors_)" if _several(run) else "np.diff(np.log(model.priors_))"
    return (
        "if VERSION < (1, 9, 1):",
        "    # These releases divide the covariance by rows minus classes, later ones by rows.",
        "    factor = len(y) / (len(y) - len(CLASSES))",
        f"    prior = {odds}",
        "    model.coef_ = factor * model.coef_",
        "    model.intercept_ = factor * (model.intercept_ - prior) + prior",
    )


def _perceptron(run: Trained) -> Recipe:
    model, n, rate = run.model, len(run.problem.train), run.model.rate or 1.0
    start = run.start.copy()
    if model.standardize:
        center, spread = _moments(run)
        start[:, -1] += start[:, :-1] @ center
        start[:, :-1] *= spread
    visits = [_visits(rows, n, run.seed if model.shuffle else None) for rows in run.updates]
    tie = _tie(run, start, rate)
    call = f"Perceptron(eta0={rate!r}, shuffle=False)"
    is_plain = not (model.shuffle or run.start.any() or tie or run.is_sparse)
    if run.ending is Ending.CONVERGED and is_plain:
        call = f"{call[:-1]}, tol=None, max_iter={ceil(max(visits) / n) + 1})"
        return replace(_classifier(run, _LINEAR, call), may_center=False)

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    if tie:
        call = 'SGDClassifier(loss="hinge", penalty=None, learning_rate="constant", '
        call += f"eta0={rate!r} / tie, shuffle=False)"
        before = (
            "# Some points lie on the line up to rounding, which Perceptron may let pass. The",
            "# hinge makes the same update below a score of 1, so we count in units of a tie.",
            f"tie = 2.0**{ceil(log2(tie))}",
            "starts = starts / tie",
        )
        after = ("    model.coef_, model.intercept_ = tie * model.coef_, tie * model.intercept_",)
    weighted = "" if run.class_weights is None else ", class_weights[y[rows]]"
    order = "random.permutation(len(y))" if model.shuffle else "np.arange(len(y))"
    learn = f"model.partial_fit({{}}, y[rows] == label, [False, True]{weighted})"
    learning = [learn.format("Z[rows]")]
    if run.is_sparse:
        centered = " - scaler.mean_ / scaler.scale_" * model.standardize
        size = max(_BLOCK_VALUES // run.problem.dimension, 1)
        learning = [
            "# On sparse rows scikit-learn slows the intercept down, so it gets a few dense ones.",
            f"for rows in np.split(rows, range({size}, len(rows), {size})):",
            f"    block = Z[rows].toarray(){centered}",
            f"    {learn.format('block')}",
        ]
    code = (
        "# scikit-learn counts passes, not updates. So show it the same points in the same",
        "# order, up to the one that made our last update.",
        f"starts = np.array({start.tolist()})",
        *before,
        "fitted = []",
        f"for label, start, visits in zip({list(run.problem.positives)}, starts, {visits}):",
        f"    model = {call}",
        "    model.coef_, model.intercept_ = start[None, :-1], start[-1:]",
        *([f"    random = np.random.default_rng({run.seed})"] if model.shuffle else []),
        "    for done in range(0, visits, len(y)):",
        f"        rows = {order}[: visits - done]",
        *(f"        {line}" for line in learning),
        *after,
        "    fitted.append(model)",
    )
    return Recipe((_LINEAR + call.partition("(")[0],), code, may_center=False)


def _moments(run: Trained) -> tuple[Floats, Floats]:
    train = run.problem.train
    if run.is_sparse:
        return train.mean, usable_scale(train.spread)
    return moments(without_rounding(train.X))


def _tie(run: Trained, starts: Floats, rate: float) -> float:
    """The largest score that is rounding noise, or 0 if no update turned on such a score."""
    X, y, weights = run.problem.train.X, run.problem.train.y, run.class_weights
    X = X if run.is_sparse else without_rounding(X)
    rates = rate * (np.ones(len(run.problem.classes)) if weights is None else weights)
    scaling = _moments(run) if run.model.standardize else None
    if scaling and not run.is_sparse:
        X, scaling = (X - scaling[0]) / scaling[1], None
    if not (scaling or any(np.any(values % 1) for values in (stored_values(X), starts, rates))):
        return 0.0  # Whole numbers add up exactly.
    noise = 0.0
    for label, start, rows in zip(run.problem.positives, starts, run.updates, strict=True):
        v, size = start.copy(), np.abs(start)
        for row in rows:
            places, x = row_entries(X, row)
            if scaling:
                places, x = np.arange(X.shape[1]), (dense_row(X, row) - scaling[0]) / scaling[1]
            places = np.append(places, [-1])
            point = np.append(x, 1) * (1 if y[row] == label else -1)
            if abs(v[places] @ point) <= (bound := _ROUNDING * float(size[places] @ np.abs(point))):
                noise = max(noise, bound)
            v[places] += rates[y[row]] * point
            size[places] = np.maximum(size[places], np.abs(v[places]))
    return noise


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
    "Perceptron": _perceptron,
    "Ridge": _least_squares,
    "LogisticRegression": _logistic,
    "SVC": _svm,
    "LinearSVC": _svm_squared,
    "LinearDiscriminantAnalysis": _lda,
}
