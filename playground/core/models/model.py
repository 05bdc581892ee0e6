"""The settings of one model."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from playground.core.data.features import FittedFeatures
from playground.core.data.pixels import PixelGrid, are_pixels
from playground.core.data.target import TargetKind
from playground.core.limits import MAX_MAGNITUDE, MAX_STEPS, BadInput, UnknownName
from playground.core.models.algorithms import (
    ALGORITHMS,
    AUTOMATIC,
    DEFAULT,
    DEFAULTS,
    DESCENTS,
    Algorithm,
    Descent,
    Method,
)
from playground.core.models.class_weights import ClassWeight, check_class_weight

SLIDER_RANGE = (1e-4, 1e4)
TYPED_RANGE = (1e-12, 1e12)

# "random", "zero", or one row (w₁, …, b) in the data's units that every model starts from.
Start = str | tuple[float, ...]

_OBJECTIVES = {
    (None, "none"): "minimize Σ {loss}",
    ("C", "l2"): "minimize ½‖w‖² + C Σ {loss}",
    ("C", "l1"): "minimize ‖w‖₁ + C Σ {loss}",
    ("alpha", "l2"): "minimize Σ {loss} + α‖w‖²",
    ("alpha", "l1"): "minimize Σ {loss} / 2{n} + α‖w‖₁",
}


@dataclass(frozen=True)
class Model:
    """A field outside `active_settings` is ignored, and remembered for when it applies again."""

    algorithm: str = DEFAULT
    penalty: str = "l2"
    C: float = 1.0
    alpha: float = 1.0
    multiclass: str = "ovr"
    solver: str = AUTOMATIC
    rate: float | None = None  # None leaves it to the solver.
    max_steps: int = 5000
    start: Start | None = None  # None is zero for the perceptron and on images, or else random.
    shuffle: bool = False
    full_steps: bool = False
    standardize: bool = False
    class_weight: ClassWeight | None = None
    # One that is not in the table. It is code, so no file holds it.
    custom: Algorithm | None = field(default=None, metadata={"stored": False})

    def __post_init__(self) -> None:
        spec = self.spec
        _check_choice("penalty", self.penalty, spec.penalties, spec.name)
        _check_choice("solver", self.solver, spec.solvers, spec.name)
        schemes = ("ovr", "softmax") if spec.has_softmax else ("ovr",)
        _check_choice("multiclass scheme", self.multiclass, schemes, spec.name)
        low, high = TYPED_RANGE
        for name, value in (("C", self.C), ("alpha", self.alpha), ("The rate", self.rate)):
            if value is not None and not low <= value <= high:
                raise BadInput(f"{name} must be a positive number between {low:g} and {high:g}.")
        if not 1 <= self.max_steps <= MAX_STEPS:
            raise BadInput(f"The step limit must be between 1 and {MAX_STEPS:,}.")
        if isinstance(self.start, str):
            _check_choice("start", self.start, ("random", "zero"), spec.name)
        elif self.start is not None:
            check_weights(self.start)
        if self.class_weight is not None:
            check_class_weight(self.class_weight)

    @property
    def spec(self) -> Algorithm:
        return self.custom or algorithm_named(self.algorithm)

    @property
    def descent(self) -> Descent | None:
        return DESCENTS.get(self.solver)

    @property
    def method(self) -> Method:
        """The one for a small problem. `method_for` gives the one in effect."""
        return self.descent.method if self.descent else self.spec.method

    @cached_property
    def active_settings(self) -> frozenset[str]:
        """The fields that have an effect under the present choices."""
        spec = self.spec
        active = {"standardize", *spec.settings}
        if len(spec.penalties) > 1:
            active.add("penalty")
        if spec.strength and self.penalty != "none":
            active.add(spec.strength)
        if spec.has_softmax:
            active.add("multiclass")
        if len(spec.solvers) > 1:
            active.add("solver")
        if self.descent:
            active = active - {"full_steps"} | {"rate"}
        return frozenset(active)

    def settings_for(self, kind: TargetKind) -> frozenset[str]:
        """Those of the active settings that mean something for this kind of target."""
        return self.active_settings - ({"class_weight"} if kind is TargetKind.NUMBER else set())

    @property
    def strength(self) -> float | None:
        """C or alpha, whichever is in effect."""
        name = self.spec.strength
        return getattr(self, name) if name and name in self.active_settings else None

    @property
    def first_guess(self) -> Start:
        """The start that is in effect, except on images and words."""
        if "start" not in self.active_settings:
            return "zero"
        return self.start or ("random" if self.spec.loss else "zero")

    def start_on(self, features: FittedFeatures, pixels: PixelGrid | None) -> Start:
        """On images and words the default is zero: a random start would hide them in noise."""
        weights_are_shown = are_pixels(pixels) or bool(features.word_columns)
        return "zero" if self.start is None and weights_are_shown else self.first_guess

    @property
    def weighting(self) -> ClassWeight | None:
        """The class weights that are in effect."""
        return self.class_weight if "class_weight" in self.spec.settings else None

    @property
    def scales_rate(self) -> bool:
        """Whether each feature gets a rate of its own. One that was typed is the same for all."""
        return self.descent is not None and self.rate is None

    @property
    def slowed(self) -> bool:
        """Whether the solver's steps are shortened for watching."""
        return "full_steps" in self.active_settings and not self.full_steps

    def with_strength(self, value: float) -> Model:
        return replace(self, C=value) if self.spec.strength == "C" else replace(self, alpha=value)

    def is_softmax(self, classes: int) -> bool:
        """With two classes softmax is plain logistic regression, as in scikit-learn."""
        return self.multiclass == "softmax" and classes > 2

    def fits_together(self, classes: int) -> bool:
        """Whether the rows of weights are one model, not one for each class against the rest."""
        return not self.spec.one_vs_rest or self.is_softmax(classes)

    def formula(self, classes: int) -> str:
        """What it does with this many classes. A number has none."""
        spec, weighted = self.spec, bool(self.weighting and classes)
        key = ",  s = class weight"
        if not spec.loss:
            return (
                spec.weighted_formula + key if weighted and spec.weighted_formula else spec.formula
            )
        loss = "−log softmax(f(x))[y]" if self.is_softmax(classes) else spec.loss.formula
        objective = _OBJECTIVES[spec.strength if self.strength else None, self.penalty]
        if not weighted:
            return objective.format(loss=loss, n="n")
        loss = f"−s {loss[1:]}" if loss.startswith("−") else f"s {loss}"
        return objective.format(loss=loss, n="Σs") + key

    def switched_to(self, algorithm: str | Algorithm) -> Model:
        """Another algorithm, with those of the present choices that it also has."""
        spec = algorithm_named(algorithm) if isinstance(algorithm, str) else algorithm
        keeps_penalty = "penalty" in self.active_settings and self.penalty in spec.penalties
        return replace(
            self,
            algorithm=spec.id,
            custom=None if spec is ALGORITHMS.get(spec.id) else spec,
            penalty=self.penalty if keeps_penalty else spec.penalties[0],
            solver=self.solver if self.solver in spec.solvers else AUTOMATIC,
            multiclass=self.multiclass if spec.has_softmax else "ovr",
            rate=None,
        )

    def for_target(self, kind: TargetKind) -> Model:
        """The model to go on with when the target changes to this kind.

        An algorithm that serves both kinds gives way to the default for classes, so that there
        and back ends where it began. A typed start was a line among other points, and goes.
        """
        algorithm, penalty = DEFAULTS[kind]
        model = replace(self, start=None) if isinstance(self.start, tuple) else self
        if self.algorithm == algorithm or self.spec.targets == (kind,):
            return model
        return replace(model.switched_to(algorithm), penalty=penalty)

    def check_serves(self, kind: TargetKind) -> None:
        if kind not in self.spec.targets:
            raise BadInput(
                f"{self.spec.name} predicts classes, and the target is a number: "
                f"for regression, use {DEFAULTS[kind][0]}."
            )


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        _check_choice("algorithm", name, tuple(ALGORITHMS), "The program")
    return ALGORITHMS[name]


def check_weights(weights: tuple[float, ...]) -> None:
    if not all(math.isfinite(w) and abs(w) <= MAX_MAGNITUDE for w in weights):
        raise BadInput(f"Weights must be numbers within ±{MAX_MAGNITUDE:g}.")


def check_weight_count(weights: tuple[float, ...], dimension: int) -> None:
    if len(weights) != dimension + 1:
        raise BadInput(
            f"A starting line needs {dimension + 1} numbers, "
            f"a weight for each feature and then b, not {len(weights)}."
        )


def _check_choice(noun: str, value: str, choices: tuple[str, ...], owner: str) -> None:
    if value not in choices:
        raise UnknownName(f"{owner} has no {noun} {value}: choose from {', '.join(choices)}.")
