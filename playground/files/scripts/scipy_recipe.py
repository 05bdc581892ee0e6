"""A script for a loss that scikit-learn lacks: SciPy minimizes the loss's own code."""

import ast
import inspect
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from playground.core.limits import BadInput
from playground.core.models.model_objective import coefficients, point_weights
from playground.core.objective.losses import Loss
from playground.files.scripts.recipe import Recipe, Trained

_FIT = """\
def objective(v, signs):
    # w is the difference of two parts that are not negative, which makes L1 smooth.
    w = v[:d] - v[d:-1]
    f = Z @ w + v[-1]
    slopes = C * s * loss.slope(signs, f)
    gradient = slopes @ Z + l2 * w
    value = C * s @ loss.value(signs, f) + l1 * v[:-1].sum() + l2 * w @ w / 2
    return value, np.r_[l1 + gradient, l1 - gradient, slopes.sum()]

d, fitted = Z.shape[1], []
bounds = [(0, None)] * (2 * d) + [(None, None)]
options = dict(ftol=1e-15, gtol=1e-10, maxiter=100_000, maxfun=100_000)
for label in {positives}:
    signs, start = np.where(y == label, 1.0, -1.0), np.zeros(2 * d + 1)
    v = minimize(objective, start, (signs,), jac=True, bounds=bounds, options=options).x
    fitted.append(SimpleNamespace(coef_=v[:d] - v[d:-1], intercept_=v[-1]))"""


def scipy_recipe(run: Trained) -> Recipe:
    loss, model = run.model.spec.loss, run.model
    if not loss or model.is_softmax(len(run.problem.classes)):
        raise BadInput(f"{model.spec.name} has no counterpart in scikit-learn to export.")
    weighted = point_weights(run.problem, model)
    l1, l2, C = coefficients(model, len(run.problem.train), weighted)
    code = "\n\n".join(
        [
            *_definitions(type(loss), set()),
            f"loss, l1, l2, C = {type(loss).__name__}(), {l1!r}, {l2!r}, {C!r}",
            "s = class_weights[y] / class_weights[y].mean()" if weighted else "s = np.ones(len(y))",
            _FIT.format(positives=list(run.problem.positives)),
        ]
    )
    imports = "from scipy.optimize import minimize", "from types import SimpleNamespace"
    note = "scikit-learn has no estimator for this loss, so SciPy finds its column of weights."
    return Recipe(imports, tuple(code.splitlines()), (note,))


def _definitions(thing: Any, seen: set[str]) -> Iterator[str]:
    """The source of a class or a function, after that of the helpers and numbers that it uses."""
    tree = ast.parse(dedent(inspect.getsource(thing)))
    for node in ast.walk(tree):
        # Base classes and annotations name things that the script does not have.
        if isinstance(node, ast.ClassDef):
            node.bases = [b for b in node.bases if ast.unparse(b).split(".")[-1] != Loss.__name__]
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    module = inspect.getmodule(thing)
    for name in sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - seen):
        seen.add(name)
        used = getattr(module, name, None)
        if isinstance(used, int | float):
            yield f"{name} = {used!r}"
        elif (inspect.isfunction(used) or inspect.isclass(used)) and used is not thing:
            yield from _definitions(used, seen)
    yield ast.unparse(tree)
