"""The parts of a script that depend on what is predicted: classes, or a number."""

from collections.abc import Callable
from dataclasses import dataclass

from playground.core.data.problem import Points
from playground.core.data.target import TargetKind
from playground.core.decision import AT_ZERO, Thresholds
from playground.core.models.class_weights import BALANCED
from playground.core.objective.residuals import target_variance
from playground.files.scripts.literals import assignment
from playground.files.scripts.recipe import Trained

_ERRORS = """\
def errors(weights, X, y):
    scores = X @ weights[:, :-1].T + weights[:, -1]
    return int(np.sum({predicted} != y))
"""
_RESIDUALS = """\
def rms_error(weights, X, y):
    return np.sqrt(np.mean((y - X @ weights[0, :-1] - weights[0, -1]) ** 2))


def r_squared(weights, X, y):
    return 1 - rms_error(weights, X, y) ** 2 / y.var()
"""


@dataclass(frozen=True)
class TargetCode:
    constants: tuple[str, ...]
    y: str  # Makes the targets from the text of the `labels`.
    row_names: str  # Gives a name for each row of weights.
    functions: str
    # The lines that print the measures of these points, which go by this name.
    report: Callable[[Points, str], list[str]]
    setup: tuple[str, ...] = ()  # Lines that a recipe relies on.


def target_code(run: Trained, thresholds: Thresholds) -> TargetCode:
    return _CODES[run.problem.kind](run, thresholds)


def _classes(run: Trained, thresholds: Thresholds) -> TargetCode:
    several, has_probability = len(run.problem.classes) > 2, run.model.spec.has_probability
    constants = [assignment("CLASSES", [c.name for c in run.problem.classes])]
    predicted = "scores.argmax(axis=1)" if several else "(scores[:, 0] > 0)"
    if not several and thresholds.decision(has_probability) != AT_ZERO:
        noun = "probability" if has_probability else "score"
        constants.append(
            f"THRESHOLD = {thresholds.of(has_probability)!r}"
            f"  # Above this {noun}, a point gets the second class."
        )
        cut = "np.log(THRESHOLD / (1 - THRESHOLD))" if has_probability else "THRESHOLD"
        predicted = f"(scores[:, 0] > {cut})"
    setup: tuple[str, ...] = ()
    if run.class_weights is not None:
        setup = (f"class_weights = np.array({run.class_weights.tolist()})",)
        if run.model.weighting == BALANCED:
            setup = ("class_weights = len(y) / (len(CLASSES) * np.bincount(y))  # Balanced.",)
    return TargetCode(
        tuple(constants),
        y="[CLASSES.index(label) for label in labels]",
        row_names="CLASSES" if several else "CLASSES[1:]",
        functions=_ERRORS.format(predicted=predicted),
        report=lambda points, name: [_printed("errors", "", f"{name} errors")],
        setup=setup,
    )


def _number(run: Trained, thresholds: Thresholds) -> TargetCode:
    def report(points: Points, name: str) -> list[str]:
        lines = [_printed("rms_error", ".8g", f"{name} RMS error")]
        if target_variance(points):
            lines.append(_printed("r_squared", ".8g", f"{name} R²"))
        return lines

    return TargetCode(
        (f"LABEL = {run.problem.label!r}",),
        y="[float(label) for label in labels]",
        row_names="[LABEL]",
        functions=_RESIDUALS,
        report=report,
    )


def _printed(measure: str, form: str, caption: str) -> str:
    theirs, ours = f"{measure}(theirs, X, y):18{form}", f"{measure}(ours, X, y):20{form}"
    return f'print(f"{{{theirs}}}{{{ours}}}  {caption}")'


_CODES = {TargetKind.CLASSES: _classes, TargetKind.NUMBER: _number}
