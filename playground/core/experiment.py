"""Everything that decides a run: the undo entry, and the heart of a saved file or a lesson page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from playground.core.dataset import Dataset
from playground.core.lifts import Term, lifted_terms
from playground.core.limits import MAX_MODELS, BadInput, check_seed, check_size
from playground.core.model import Model, check_weights

MAX_TEST_SHARE = 0.9


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset = field(default_factory=Dataset.blank)
    features: tuple[int, ...] = (0, 1)  # The columns trained on; the first three are the axes.
    lift: str = "none"
    models: tuple[Model, ...] = (Model(),)
    seed: int = 0
    test_share: float = 0.0
    line: tuple[float, ...] | None = None  # The user's own boundary (w₁, …, b).

    def __post_init__(self) -> None:
        columns = range(len(self.dataset.columns))
        if not self.features or not all(column in columns for column in self.features):
            raise BadInput("Choose at least one feature, from the columns of the data.")
        if len(set(self.features)) < len(self.features):
            raise BadInput("A feature was chosen twice.")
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
    def terms(self) -> tuple[Term, ...]:
        return lifted_terms(self.lift, len(self.features))

    @property
    def dimension(self) -> int:
        """The number of trained features, lifted ones included."""
        return len(self.features) + len(self.terms)

    def with_model(self, index: int, model: Model) -> Experiment:
        return replace(self, models=(*self.models[:index], model, *self.models[index + 1 :]))

    def with_space(
        self, features: tuple[int, ...], lift: str = "none", dataset: Dataset | None = None
    ) -> Experiment:
        """Other features or data. Hand-set weights mean nothing there, so they are dropped."""
        return replace(
            self,
            dataset=self.dataset if dataset is None else dataset,
            features=features,
            lift=lift,
            line=None,
            models=tuple(
                replace(model, start=None) if isinstance(model.start, tuple) else model
                for model in self.models
            ),
        )
