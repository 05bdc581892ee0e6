"""A scikit-learn script, complete with its data, that fits the same model as an experiment.

Names from the user's data enter it only as Python's own string literals, never as comments.
"""

from pathlib import Path
from textwrap import fill, indent

import numpy as np

from playground.core.data.constant_columns import without_rounding
from playground.core.data.problem import Problem, prepare
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.run import Ending
from playground.core.scene import Scene
from playground.core.step_details import Update
from playground.core.task import Task
from playground.core.training.driver import train
from playground.files.atomic import write_bytes
from playground.files.scripts.data_section import data_lines, preparation
from playground.files.scripts.estimators import recipe_for
from playground.files.scripts.literals import WIDTH, assignment, packed
from playground.files.scripts.recipe import Recipe, Trained
from playground.files.scripts.sparse_data import sparse_preparation
from playground.files.scripts.targets import target_code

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

_SCRIPT = '''\
"""{about}
"""

import csv
import io
import re
import sys
import warnings

import numpy as np
import sklearn
{imports}

VERSION = tuple(int(part) for part in re.findall("[0-9]+", sklearn.__version__)[:3])
{constants}


def main():
{preparing}

    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
{fitting}

    w = np.vstack([{coef} for model in fitted])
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
{listing}
{measuring}


{read}

{measures}

# A row for each score: a weight for each feature, then the intercept.
'''
_ALL_WEIGHTS = """\
        for name, one, other in zip([*FEATURES, "intercept"], left, right):
            print(f"{one:18.8g}{other:20.8g}  {label}: {name}")"""
_STRONGEST_WEIGHTS = """\
        order = np.argsort(-right[:-1], kind="stable")
        for j in dict.fromkeys([*order[:10], *order[-10:]]):  # The strongest, both ways.
            print(f"{left[j]:18.8g}{right[j]:20.8g}  {label}: {FEATURES[j]}")
        print(f"{left[-1]:18.8g}{right[-1]:20.8g}  {label}: intercept")
    gap = np.abs(theirs - ours)[:, :-1].max()
    print(f"The largest difference among all {w.size:,} weights is {gap:.3g}.")"""
_ZEROS = """\
    for column in constant:
        w = np.insert(w, column, 0, axis=1)
"""
_UNSCALING = """\
    # Back to the data's own units.
{}    b = b - w @ scaler.mean_
"""


def write_script(scene: Scene, path: Path, verdict_hidden: bool = False) -> Task[None]:
    script = yield from sklearn_script(scene.experiment, scene.view.model_index, verdict_hidden)
    yield from write_bytes(path, script.encode())


def sklearn_script(
    experiment: Experiment, selected: int = 0, verdict_hidden: bool = False
) -> Task[str]:
    """The script for one of the experiment's models. It prints its weights beside ours."""
    if experiment.models[selected].custom:
        raise BadInput("Your own solver has no script to export. Choose another algorithm.")
    problem = prepare(experiment.selection)
    run = yield from _trained(problem, experiment.models[selected], experiment.seed)
    parts = [_code(run, recipe_for(run), experiment, verdict_hidden)]
    if problem.features.is_sparse:
        parts.append("PLAYGROUND_WEIGHTS = [\n")
        for lines in packed(row.tolist() for row in run.weights):
            parts.append(lines)
            yield None
        parts.append("]")
    else:
        parts.append(assignment("PLAYGROUND_WEIGHTS", run.weights.tolist()))
    parts.append("\n\n# A line for each point: its values, then its label.\n")
    for name, points in (("TRAINING", problem.train), ("HELD_OUT", problem.test)):
        if len(points):
            parts.append(f'{name} = """\\\n')
            for lines in data_lines(problem, points):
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


def _code(run: Trained, recipe: Recipe, experiment: Experiment, verdict_hidden: bool) -> str:
    problem, target = run.problem, target_code(run, experiment.thresholds)
    if problem.features.is_sparse:
        data, listing = sparse_preparation(problem, target.y), _STRONGEST_WEIGHTS
        scaling, unscaling = _sparse_scaling(run, recipe)
        coef = "sparse.csr_matrix(model.coef_).toarray()"
    else:
        data, listing = preparation(problem, experiment.features.lift, target.y), _ALL_WEIGHTS
        scaling, unscaling = _scaling(run, recipe)
        coef = "model.coef_"
    imports = [*recipe.imports, *data.imports]
    if unscaling:
        imports.append("from sklearn.preprocessing import StandardScaler")
    preparing = [f"{data.raw}, y = read(TRAINING)", *data.learning, *data.applying]
    preparing += [*scaling, *target.setup]
    measuring = [*target.report(problem.train, "training")]
    if len(problem.test):
        measuring += [f"{data.raw}, y = read(HELD_OUT)", *data.applying]
        measuring += target.report(problem.test, "held-out")
    return _SCRIPT.format(
        about=_about(run, recipe, verdict_hidden),
        imports="\n".join(sorted(imports)),
        constants="\n".join([*data.constants, *target.constants]),
        preparing=indent("\n".join(preparing), " " * 4),
        fitting=indent("\n".join(map(_wrapped, recipe.code)), " " * 8),
        unscaling=unscaling,
        labels=target.row_names,
        measuring=indent("\n".join(measuring), " " * 4),
        read=data.read,
        measures=target.functions,
        coef=coef,
        listing=listing,
    )


def _sparse_scaling(run: Trained, recipe: Recipe) -> tuple[list[str], str]:
    """As `_scaling`. Subtracting the means would fill the matrix, and only moves the intercept."""
    if not run.model.standardize:
        return ["Z = X"], ""
    scaling = ["scaler = StandardScaler(with_mean=False)  # Z stays sparse."]
    scaling.append("Z = scaler.fit_transform(X)")
    unscaling = _UNSCALING.format("    w = w / scaler.scale_\n")
    if recipe.may_center:
        unscaling = unscaling.rpartition("    b = ")[0]
    return scaling, unscaling


def _scaling(run: Trained, recipe: Recipe) -> tuple[list[str], str]:
    """The lines that make Z from X, and the code that takes the weights back to X."""
    problem, scaling, unscaling = run.problem, ["Z = X"], ""
    if run.model.standardize or recipe.may_scale:
        scaling = ["scaler = StandardScaler()"]
        if not run.model.standardize:
            scaling.insert(0, "# Scaling helps the solver, and changes nothing without a penalty.")
        unscaling = _UNSCALING.format("    w = w / scaler.scale_\n")
    elif recipe.may_center:
        scaling = [
            "# Centering helps the solver, and changes nothing: the intercept is not penalized.",
            "scaler = StandardScaler(with_std=False)",
        ]
        unscaling = _UNSCALING.format("")
    if unscaling:
        scaling.append("Z = scaler.fit_transform(X)")
    X = without_rounding(problem.train.X)
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0).tolist()
    if lifted_constant := [j for j in constant if j >= problem.features.base_dimension]:
        values = X[0, lifted_constant].tolist()
        scaling.insert(0, f"X[:, {lifted_constant}] = {values}  # Constant up to rounding.")
    if recipe.may_center and len(constant) == problem.dimension:
        scaling.append("Z = np.zeros_like(Z)  # No feature varies: the rest is rounding.")
    elif recipe.may_center and constant:
        scaling += [
            "# A constant feature says nothing, and gets the weight 0.",
            f"constant = {constant}",
            "Z = np.delete(Z, constant, axis=1)",
        ]
        unscaling = _ZEROS + unscaling
    return scaling, unscaling


def _about(run: Trained, recipe: Recipe, verdict_hidden: bool) -> str:
    """What the script does, and where the two results are expected to differ."""
    if run.ending is Ending.CONVERGED or not run.model.spec.has_objective:
        notes = ["The two sets of weights should agree.", *recipe.notes]
        if run.model.descent:
            notes.append("A gradient method ends near the optimum, so expect a few digits only.")
    elif verdict_hidden and run.ending in (Ending.NO_OPTIMUM, Ending.NOT_SEPARABLE):
        notes = ["Linear Playground's run did not converge, so the weights will differ."]
    else:
        notes = [_ENDINGS[run.ending]]
    title = f"{run.model.spec.name} in scikit-learn 1.3 to 1.10, beside Linear Playground."
    return f"{title}\n\n{fill(' '.join(notes), WIDTH, break_on_hyphens=False)}"


def _wrapped(line: str) -> str:
    """A long call to an estimator, or its options, with the arguments on lines of their own."""
    call = line.lstrip()
    if len(line) <= WIDTH - 8 or not call.startswith(("model = ", "options = dict(")):
        return line
    head, _, arguments = call[:-1].partition("(")
    margin = line.removesuffix(call)
    arguments = fill(arguments, WIDTH - 12 - len(margin), break_on_hyphens=False)
    return indent(f"{head}(\n{indent(arguments, ' ' * 4)}\n)", margin)
