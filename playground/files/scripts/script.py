"""A scikit-learn script, complete with its data, that fits the same model as an experiment.

Names from the user's data enter it only as Python's own string literals, never as comments.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import fill, indent

import numpy as np

from playground.core.data.constant_columns import without_rounding
from playground.core.data.problem import Points, Problem, prepare
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.run import Ending
from playground.core.scene import Scene
from playground.core.step_details import Update
from playground.core.task import Task
from playground.core.training.driver import train
from playground.files.atomic import write_bytes
from playground.files.scripts.estimators import recipe_for
from playground.files.scripts.recipe import Recipe, Trained

_WIDTH = 92
_BATCH = 5_000  # Values written between two yields.

_ENDINGS = {
    Ending.STEP_LIMIT: "Linear Playground stopped at its step limit, so the weights will differ: "
    "scikit-learn goes on to the optimum.",
    Ending.STALLED: "Rounding kept Linear Playground from proving its answer. On such features "
    "scikit-learn may stop short too, so the weights can differ.",
    Ending.DIVERGED: "Linear Playground's run diverged, so the weights will differ: "
    "scikit-learn uses a method of its own.",
    Ending.NO_OPTIMUM: "There is no optimum: without a penalty these weights grow for ever. "
    "They will differ, because each program stops somewhere else.",
    Ending.NOT_SEPARABLE: "The classes are not separable, so there is no maximum margin and the "
    "weights will differ. Where that is so, Linear Playground's are zero and SVC's are those of "
    "a soft margin.",
}
_LIFTS = {"product": "X[:, 0] * X[:, 1]", "radius": "X[:, 0] ** 2 + X[:, 1] ** 2"}

_SCRIPT = '''\
"""{about}
"""

import re
import sys
import warnings

import numpy as np
import sklearn
{imports}

VERSION = tuple(int(part) for part in re.findall("[0-9]+", sklearn.__version__)[:3])
{features}
{classes}


def main():
    X, y = read(TRAINING)
{scaling}

    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
{fitting}

    w = np.vstack([model.coef_ for model in fitted])
    b = np.hstack([model.intercept_ for model in fitted])
{unscaling}    theirs = np.column_stack([w, b])
    ours = np.array(PLAYGROUND_WEIGHTS)

    if hasattr(sys.stdout, "reconfigure"):  # Not every encoding can print every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    print(__doc__)
    for remark in sorted({{str(remark.message) for remark in remarks}}):
        print("scikit-learn remarks:", remark, end="\\n\\n")
    print(f"{{'scikit-learn':>18}}{{'Linear Playground':>20}}")
    for label, left, right in zip({labels}, theirs, ours):
        for name, one, other in zip([*FEATURES, "intercept"], left, right):
            print(f"{{one:18.8g}}{{other:20.8g}}  {{label}}: {{name}}")
    print(f"{{errors(theirs, X, y):18}}{{errors(ours, X, y):20}}  training errors")
{held_out}

def read(text):
    table = np.loadtxt(text.split(), delimiter=",", ndmin=2)
    X, y = table[:, :-1], table[:, -1].astype(int)
    return {lifted}, y


def errors(weights, X, y):
    scores = X @ weights[:, :-1].T + weights[:, -1]
    return int(np.sum({predicted} != y))


# A row for each score: a weight for each feature, then the intercept.
{weights}

# A line for each point: its features, then the number of its class.
'''
_HELD_OUT = """\
    X, y = read(HELD_OUT)
    print(f"{errors(theirs, X, y):18}{errors(ours, X, y):20}  held-out errors")
"""
_ZEROS = """\
    for column in constant:
        w = np.insert(w, column, 0, axis=1)
"""
_UNSCALING = """\
    # Back to the data's own units.
{}    b = b - w @ scaler.mean_
"""


def write_script(scene: Scene, path: Path) -> Task[None]:
    script = yield from sklearn_script(scene.experiment, scene.view.model_index)
    yield from write_bytes(path, script.encode())


def sklearn_script(experiment: Experiment, selected: int = 0) -> Task[str]:
    """The script for one of the experiment's models. It prints its weights beside ours."""
    if experiment.models[selected].custom:
        raise BadInput("Your own solver has no script to export. Choose another algorithm.")
    problem = prepare(experiment.selection)
    run = yield from _trained(problem, experiment.models[selected], experiment.seed)
    parts = [_code(run, recipe_for(run), experiment.features.lift)]
    for name, points in (("TRAINING", problem.train), ("HELD_OUT", problem.test)):
        if len(points):
            parts.append(f'{name} = """\n')
            for lines in _table(points, problem.features.base_dimension):
                parts.append(lines)
                yield None
            parts.append('"""\n\n')
    return "".join([*parts, 'if __name__ == "__main__":\n    main()\n'])


def _trained(problem: Problem, model: Model, seed: int) -> Task[Trained]:
    """Our own run, of which only the two ends are kept."""
    training, start = train(problem, model, seed), None
    updates: list[list[int]] = [[] for _ in problem.positives]
    while True:
        try:
            step = next(training)
        except StopIteration as stop:
            ending = stop.value.ending
            break
        if step:
            weights = step.weights
            start = weights if start is None else start
            used = step.detail.points if isinstance(step.detail, Update) else ()
            for rows, row in zip(updates, used, strict=False):
                if row >= 0:
                    rows.append(row)
        yield None
    assert start is not None
    return Trained(problem, model, seed, start, weights, ending, updates)


def _code(run: Trained, recipe: Recipe, lift: str) -> str:
    problem, several = run.problem, len(run.problem.classes) > 2
    tools, scaling, unscaling = [], ["Z = X"], ""
    if run.model.standardize:
        scaling = ["scaler = StandardScaler()"]
        unscaling = _UNSCALING.format("    w = w / scaler.scale_\n")
    elif recipe.may_center:
        scaling = [
            "# Centering helps the solver, and changes nothing: the intercept is not penalized.",
            "scaler = StandardScaler(with_std=False)",
        ]
        unscaling = _UNSCALING.format("")
    if unscaling:
        tools.append("StandardScaler")
        scaling.append("Z = scaler.fit_transform(X)")
    X = without_rounding(problem.train.X)
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0).tolist()
    if lifted_constant := [j for j in constant if j >= problem.features.base_dimension]:
        values = X[0, lifted_constant].tolist()
        scaling.insert(0, f"X[:, {lifted_constant}] = {values}  # Constant up to rounding.")
    if recipe.may_center and 0 < len(constant) < problem.dimension:
        scaling += [
            "# A constant feature says nothing, and gets the weight 0.",
            f"constant = {constant}",
            "Z = np.delete(Z, constant, axis=1)",
        ]
        unscaling = _ZEROS + unscaling

    lifted = f"np.column_stack([X, {_LIFTS[lift]}])" if lift in _LIFTS else "X"
    if lift.startswith("poly"):
        tools.insert(0, "PolynomialFeatures")
        degree = lift.removeprefix("poly")
        lifted = f"PolynomialFeatures({degree}, include_bias=False).fit_transform(X)"
    imports = [*recipe.imports]
    if tools:
        imports.append("from sklearn.preprocessing import " + ", ".join(tools))

    return _SCRIPT.format(
        about=_about(run, recipe),
        imports="\n".join(sorted(imports)),
        features=_assignment("FEATURES", problem.features.names),
        classes=_assignment("CLASSES", [c.name for c in problem.classes]),
        scaling=indent("\n".join(scaling), " " * 4),
        fitting=indent("\n".join(map(_wrapped, recipe.code)), " " * 8),
        unscaling=unscaling,
        labels="CLASSES" if several else "CLASSES[1:]",
        held_out=_HELD_OUT if len(problem.test) else "",
        lifted=lifted,
        predicted="scores.argmax(axis=1)" if several else "(scores[:, 0] > 0)",
        weights=_assignment("PLAYGROUND_WEIGHTS", run.weights.tolist()),
    )


def _about(run: Trained, recipe: Recipe) -> str:
    """What the script does, and where the two results are expected to differ."""
    if run.ending is Ending.CONVERGED or not run.model.spec.has_objective:
        notes = ["The two sets of weights should agree.", *recipe.notes]
        if run.model.descent:
            notes.append("A gradient method ends near the optimum, so expect a few digits only.")
    else:
        notes = [_ENDINGS[run.ending]]
    title = f"{run.model.spec.name} in scikit-learn 1.3 to 1.10, beside Linear Playground."
    return f"{title}\n\n{fill(' '.join(notes), _WIDTH, break_on_hyphens=False)}"


def _assignment(name: str, items: Iterable[object]) -> str:
    literals = [repr(item) for item in items]
    line = f"{name} = [{', '.join(literals)}]"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{name} = [", *(f"    {literal}," for literal in literals), "]"])


def _wrapped(line: str) -> str:
    """A long call to an estimator, or its options, with the arguments on lines of their own."""
    call = line.lstrip()
    if len(line) <= _WIDTH - 8 or not call.startswith(("model = ", "options = dict(")):
        return line
    head, _, arguments = call[:-1].partition("(")
    margin = line.removesuffix(call)
    arguments = fill(arguments, _WIDTH - 12 - len(margin), break_on_hyphens=False)
    return indent(f"{head}(\n{indent(arguments, ' ' * 4)}\n)", margin)


def _table(points: Points, features: int) -> Iterator[str]:
    size = max(1, _BATCH // features)
    for start in range(0, len(points), size):
        rows = slice(start, start + size)
        pairs = zip(points.X[rows, :features].tolist(), points.y[rows].tolist(), strict=True)
        yield "".join(f"{','.join(map(repr, values))},{label}\n" for values, label in pairs)
