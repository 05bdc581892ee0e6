"""A model's settings from named options, as the command line and Python both take them."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from playground.core.data.target import TargetKind
from playground.core.limits import BadInput
from playground.core.models.model import Model

MODEL_OPTIONS = tuple(field.name for field in fields(Model) if field.name != "custom")


def with_options(
    model: Model,
    options: Mapping[str, Any],
    spelled: Callable[[str], str],
    kind: TargetKind = TargetKind.CLASSES,
) -> Model:
    """An option that would have no effect is refused, under the name that `spelled` gives it.

    For a number the default is least squares without a penalty, and alpha alone means ridge.
    """
    changes = dict(options)
    if kind not in model.spec.targets and not model.custom:
        model = model.for_target(kind)
    algorithm = changes.pop("algorithm", model.algorithm)
    if algorithm != model.algorithm:
        model = model.switched_to(algorithm)
    model.check_serves(kind)
    if kind is TargetKind.NUMBER and "alpha" in changes and model.penalty == "none":
        changes.setdefault("penalty", "l2")
    model = replace(model, **changes)
    # Naming the only penalty, solver or scheme that an algorithm has says nothing untrue.
    allowed = model.settings_for(kind) | {"penalty", "solver"}
    if model.spec.one_vs_rest:
        allowed |= {"multiclass"}
    for name in changes:
        if name not in allowed:
            raise BadInput(f"{spelled(name)} does not apply to {_cause(model, name, spelled)}.")
    return model


def _cause(model: Model, setting: str, spelled: Callable[[str], str]) -> str:
    """The choice that takes this setting away."""
    strength = model.spec.strength
    if setting in model.active_settings:
        return "regression: a number has no classes"
    if setting == strength:
        return f"{spelled('penalty')} none"
    if setting in ("rate", "full_steps") and "solver" in model.active_settings:
        return f"{spelled('solver')} {model.solver}"
    instead = f", which has {spelled(strength)}" if strength and setting in ("C", "alpha") else ""
    return f"{spelled('algorithm')} {model.algorithm}{instead}"
