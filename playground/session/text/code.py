"""The code of a model's method, and how it relates to what runs."""

import inspect
from textwrap import dedent

from playground.core.models.model import Model


def title(model: Model) -> str:
    name = model.method.name
    return name if model.custom else name[0].upper() + name[1:]


def source(model: Model) -> str:
    try:
        return dedent(inspect.getsource(model.method.code))
    except (OSError, TypeError):
        return f"# Python has kept no source for {model.method.name}."


def remark(model: Model) -> str:
    if model.method.runs_its_code:
        return "This is the code that runs."
    parts = ["The textbook form, for two classes. The program runs a sturdier version of it."]
    if model.spec.loss and "loss" in inspect.signature(model.method.code).parameters:
        parts.append(f"Here the loss is {model.spec.loss.formula}.")
        if model.penalty == "none":
            parts.append("Without a penalty, the terms that come from ½‖w‖² drop out.")
        elif model.penalty == "l1":
            parts.append("With L1, a proximal step toward zero takes the place of ½‖w‖².")
        elif model.spec.strength == "alpha":
            parts.append("C is 1 / 2α.")
    if model.scales_rate:
        parts.append("The automatic rate is scaled for each feature.")
    return " ".join(parts)
