"""Everything that decides a run: the undo entry, and the heart of a saved file or a lesson page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutShare
from playground.core.data.problem import Selection
from playground.core.limits import MAX_MODELS, BadInput, check_seed, check_size
from playground.core.models.model import Model, check_weights

MAX_TEST_SHARE = 0.9


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset = field(default_factory=Dataset.blank)
    features: Features = field(default_factory=Features)
    models: tuple[Model, ...] = (Model(),)
    seed: int = 0
    test_share: float = 0.0
    line: tuple[float, ...] | None = None  # The user's own boundary (w₁, …, b).

    def __post_init__(self) -> None:
        self.features.check(self.dataset)
        check_size(len(self.dataset), self.dimension)
        if not self.models or len(self.models) + (self.line is not None) > MAX_MODELS:
            raise BadInput(f"Compare at most {MAX_MODELS} models, your own line included.")
        if not 0 <= self.test_share <= MAX_TEST_SHARE:
            raise BadInput(f"The share held out must be between 0 and {MAX_TEST_SHARE}.")
        check_seed(self.seed)
        for weights in (self.line, *(model.start for model in self.models)):
            if isinstance(weights, tuple):
                check_weights(weights)
                if len(weights) != self.dimension + 1:
                    raise BadInput(
                        f"A starting line needs {self.dimension + 1} numbers, "
                        f"a weight for each feature and then b, not {len(weights)}."
                    )

    @property
    def dimension(self) -> int:
        return self.features.dimension

    @property
    def selection(self) -> Selection:
        held_out = HeldOutShare(self.test_share, self.seed) if self.test_share else None
        return Selection(self.dataset, self.features, held_out)

    def with_model(self, index: int, model: Model) -> Experiment:
        return replace(self, models=(*self.models[:index], model, *self.models[index + 1 :]))

    def with_features(self, features: Features, dataset: Dataset | None = None) -> Experiment:
        """Other features or data. The user's line comes along if it can, and typed starts go."""
        line = self.line if dataset is None else None
        return replace(
            self,
            dataset=self.dataset if dataset is None else dataset,
            features=features,
            line=line and self.features.carried(line, features),
            models=tuple(
                replace(model, start=None) if isinstance(model.start, tuple) else model
                for model in self.models
            ),
        )
