"""From keyword options to an Experiment."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from playground.core.data.dataset import FROM_PYTHON, Dataset
from playground.core.data.features import Features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.models.options import MODEL_OPTIONS, with_options
from playground.core.threshold_option import with_threshold
from playground.core.training.custom_solver import custom_algorithm
from playground.files.names import with_class_names

_OPTIONS = (*MODEL_OPTIONS, "task", "lift", "fill", "seed", "test_share", "threshold")
_WHOLE = ("max_steps", "seed")
_REAL = ("C", "alpha", "rate", "test_share", "threshold")
_SWITCHES = ("shuffle", "full_steps", "standardize", "fill")


def kind_of(options: Mapping[str, Any]) -> TargetKind | None:
    """The one that `task` asks for."""
    if (task := options.get("task")) is not None and task not in list(TargetKind):
        raise BadInput(f"There is no task {task}: choose from {', '.join(TargetKind)}.")
    return task and TargetKind(task)


def experiment_of(dataset: Dataset, options: Mapping[str, Any]) -> Experiment:
    for name in options:
        if name not in _OPTIONS:
            hint = " To choose columns or classes, slice X and y." * (
                name in ("features", "classes")
            )
            raise TypeError(f"There is no option {name}: choose from {', '.join(_OPTIONS)}.{hint}")
    if options.get("penalty", "") is None:  # As scikit-learn spells it.
        options = {**options, "penalty": "none"}
    given = {name: _checked(name, value) for name, value in options.items() if value is not None}
    # The caller has chosen the columns, so sentences count beside numbers too.
    columns = tuple(j for j in range(len(dataset.table.columns)) if j != dataset.label)
    columns = columns if dataset.name == FROM_PYTHON else dataset.usual_features
    features = Features(columns, given.pop("lift", "none"), given.pop("fill", False))
    given.pop("task", None)
    threshold = given.pop("threshold", None)
    settings = {name: given.pop(name) for name in ("seed", "test_share") if name in given}
    model = Model()
    if not isinstance(given.get("solver", ""), str):
        if "algorithm" in given:
            raise BadInput("Your own solver takes the place of an algorithm: give only one.")
        model = model.switched_to(custom_algorithm(given.pop("solver")))
    target = dataset.target
    given = with_class_names(given, target.names) if target.classes else given
    model = with_options(model, given, str, target.kind)
    experiment = Experiment(dataset, features, (model,), **settings)
    if threshold is not None:
        experiment = with_threshold(experiment, model, threshold, "threshold")
    return experiment


def _checked(name: str, value: Any) -> Any:
    """The value in the type that the setting has."""
    if name in _SWITCHES:
        if not isinstance(value, Integral | np.bool_):
            raise BadInput(f"{name} must be True or False, not {value!r}.")
        return bool(value)
    if name in (*_WHOLE, *_REAL):
        if not isinstance(value, Real) or (name in _WHOLE and value % 1):
            raise BadInput(f"{name} must be a {'whole ' * (name in _WHOLE)}number, not {value!r}.")
        return int(float(value)) if name in _WHOLE else float(value)
    if isinstance(value, str) or name == "solver":
        return value
    if name == "class_weight":
        if not isinstance(value, Mapping) or not all(isinstance(w, Real) for w in value.values()):
            raise BadInput(f'{name} must be "balanced" or a dict of numbers, not {value!r}.')
        return tuple((str(label), float(weight)) for label, weight in value.items())
    if name == "start":
        return tuple(np.asarray(value, dtype=np.float64).ravel().tolist())
    hint = " Give your own function as solver." * callable(value)
    raise BadInput(f"{name} must be a name, not {value!r}.{hint}")
