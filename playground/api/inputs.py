"""From arrays, lists or data frames, and keyword options, to an Experiment."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Floats
from playground.core.data.dataset import FROM_PYTHON, Dataset
from playground.core.data.features import Features
from playground.core.data.lifts import symbol
from playground.core.data.target import NO_LABEL
from playground.core.experiment import Experiment
from playground.core.limits import BadInput, check_size
from playground.core.models.model import Model
from playground.core.models.options import MODEL_OPTIONS, with_options
from playground.core.training.custom_solver import custom_algorithm
from playground.files.names import with_class_names

_OPTIONS = (*MODEL_OPTIONS, "lift", "seed", "test_share")
_WHOLE = ("max_steps", "seed")
_REAL = ("C", "alpha", "rate", "test_share")
_SWITCHES = ("shuffle", "full_steps", "standardize")


def matrix(X: ArrayLike) -> Floats:
    """A flat list is one feature. None, NaN and pandas' NA are missing values."""
    try:
        given = np.asarray(X)
    except ValueError:
        raise BadInput("X must be rows of real numbers, all of one length.") from None
    if given.ndim not in (1, 2):
        raise BadInput(f"X must have a row for each point, and not the shape {given.shape}.")
    given = given[:, None] if given.ndim == 1 else given
    if given.dtype.kind in "biuf":
        return given.astype(np.float64, copy=False)
    values = np.empty(given.shape)
    for j, column in enumerate(given.T.tolist()):
        try:
            values[:, j] = [np.nan if _is_missing(cell) else float(cell) for cell in column]
        except (TypeError, ValueError):
            name = repr(names[j]) if (names := column_names(X)) else j
            raise BadInput(f"Column {name} of X must hold real numbers only.") from None
    return values


def column_names(X: ArrayLike) -> list[str]:
    """Those of a data frame, if it has named them."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def dataset_of(X: ArrayLike, y: ArrayLike) -> tuple[Dataset, NDArray[Any]]:
    """The data set, and the label of each of its classes as the caller has it."""
    values = matrix(X)
    # NumPy would turn the NaN or the numbers in a list of text into text.
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    if labels.shape != (len(values),):
        raise BadInput(
            f"y needs one label for each of the {len(values):,} rows of X, "
            f"but has the shape {labels.shape}."
        )
    check_size(*values.shape)
    classes, codes = _classes(labels)
    columns = column_names(X) or [*map(symbol, range(values.shape[1]))]
    return Dataset.of(FROM_PYTHON, columns, [*map(str, classes)], values, codes), classes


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
    features = Features(dataset.usual_features, given.pop("lift", "none"))
    settings = {name: given.pop(name) for name in ("seed", "test_share") if name in given}
    model = Model()
    if not isinstance(given.get("solver", ""), str):
        if "algorithm" in given:
            raise BadInput("Your own solver takes the place of an algorithm: give only one.")
        model = model.switched_to(custom_algorithm(given.pop("solver")))
    model = with_options(model, with_class_names(given, dataset.target.names), str)
    return Experiment(dataset, features, (model,), **settings)


def _classes(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct labels in order, and each row's place among them."""
    if labels.dtype != object:
        known = labels == labels  # NaN does not equal itself.
        classes, places = np.unique(labels[known], return_inverse=True)
        check_size(classes=len(classes))
        codes = np.full(len(labels), NO_LABEL)
        codes[known] = places
        return classes, codes
    distinct = [label for label in set(labels.tolist()) if not _is_missing(label)]
    check_size(classes=len(distinct))
    try:
        distinct.sort()
        alike = np.array(distinct)
    except TypeError:
        distinct.sort(key=str)
        alike = np.array(distinct, dtype=object)
    place = {label: k for k, label in enumerate(distinct)}
    return alike, np.array([place.get(label, NO_LABEL) for label in labels.tolist()], dtype=int)


def _is_missing(label: Any) -> bool:
    # pandas' NA answers a comparison with itself, and so is neither equal nor unequal.
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)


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
