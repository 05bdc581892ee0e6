"""The code of a model's method, and how it relates to what runs."""

import inspect
from collections.abc import Iterable

from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.method_choice import method_for
from playground.core.models.model import Model

_STURDIER = "The program runs a sturdier version of it."
_TEXTBOOK = {
    TargetKind.CLASSES: f"The textbook form, for two classes. {_STURDIER}",
    TargetKind.NUMBER: f"The textbook form. {_STURDIER}",
}
# The textbook files are written for two classes. A number needs only another loss.
_REWORDED: dict[TargetKind, tuple[tuple[str, str], ...]] = {
    TargetKind.CLASSES: (),
    TargetKind.NUMBER: (
        ("import LOGISTIC, Loss", "import Loss, Squared"),
        ("= LOGISTIC", "= Squared()"),
        ("y is ±1", "y has n numbers"),
    ),
}


def title(model: Model, problem: Problem | None = None) -> str:
    name = method_for(problem, model).name
    return name if model.custom else name[0].upper() + name[1:]


def left_out(experiments: Iterable[Experiment]) -> str:
    """What to add to the news that these were saved."""
    custom = any(model.custom for experiment in experiments for model in experiment.models)
    return " A file holds no code, so your solver is not in it." * custom


def source(
    model: Model, kind: TargetKind = TargetKind.CLASSES, problem: Problem | None = None
) -> str:
    """A textbook solver comes with its whole file, so that a copy of it runs."""
    method = method_for(problem, model)
    module = None if method.runs_its_code else inspect.getmodule(method.code)
    text = method.source or inspect.getsource(module or method.code)
    for old, new in _REWORDED[kind] if module else ():
        text = text.replace(old, new)
    return text


def remark(
    model: Model,
    classes: int,
    kind: TargetKind = TargetKind.CLASSES,
    problem: Problem | None = None,
) -> str:
    method = method_for(problem, model)
    if method.runs_its_code:
        return "This is the code that runs."
    parts = [_TEXTBOOK[kind]]
    if model.spec.loss and "loss" in inspect.signature(method.code).parameters:
        if model.is_softmax(classes):
            parts.append("Softmax takes the same steps on all the classes’ weights at once.")
        else:
            parts.append(f"Here the loss is {model.spec.loss.formula}.")
        if model.penalty == "none":
            parts.append("Without a penalty, the terms that come from ½‖w‖² drop out.")
        elif model.penalty == "l1":
            parts.append("With L1, a proximal step toward zero takes the place of ½‖w‖².")
        if model.strength is not None and model.spec.strength == "alpha":
            parts.append("C is 1 / 2nα." if model.penalty == "l1" else "C is 1 / 2α.")
    if model.weighting and classes:
        parts.append("It leaves out the class weights.")
    if model.slowed:
        parts.append("Unless you ask for full steps, each step is shortened for watching.")
    elif model.scales_rate:
        parts.append("The automatic rate is scaled for each feature.")
    return " ".join(parts)
