"""Everything that decides a run: the undo entry, and the heart of a saved file or a lesson page."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features, FittedFeatures
from playground.core.data.held_out import HeldOutShare, HeldOutWhere
from playground.core.data.pixels import PixelGrid
from playground.core.data.problem import Selection
from playground.core.data.target import TargetKind
from playground.core.decision import MIDWAY, Thresholds
from playground.core.limits import MAX_MODELS, BadInput, check_seed, check_size
from playground.core.models.model import Model, check_weight_count, check_weights

MAX_TEST_SHARE = 0.9


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset = field(default_factory=Dataset.blank)
    features: Features = field(default_factory=Features)
    models: tuple[Model, ...] = (Model(),)
    seed: int = 0
    test_share: float = 0.0
    line: tuple[float, ...] | None = None  # The user's own boundary (w₁, …, b).
    test_where: HeldOutWhere | None = None  # In place of a share.
    thresholds: Thresholds = MIDWAY

    def __post_init__(self) -> None:
        self.features.check(self.dataset)
        check_size(len(self.dataset), self.dense_dimension)
        if not self.models or len(self.models) + (self.line is not None) > MAX_MODELS:
            raise BadInput(f"Compare at most {MAX_MODELS} models, your own line included.")
        if not 0 <= self.test_share <= MAX_TEST_SHARE:
            raise BadInput(f"The share held out must be between 0 and {MAX_TEST_SHARE}.")
        if self.test_where and self.test_share:
            raise BadInput("Hold out a share or the rows with a value, and not both.")
        if self.test_where and not 0 <= self.test_where.column < len(self.dataset.table.columns):
            raise BadInput("The column that marks the held-out rows does not exist.")
        check_seed(self.seed)
        for weights in (self.line, *(model.start for model in self.models)):
            if isinstance(weights, tuple):
                check_weights(weights)
                # How many features a category or text gives is known only from the rows.
                if not any(e.levels or e.is_sparse for e in self.outline.encodings):
                    check_weight_count(weights, self.dimension)

    @cached_property
    def outline(self) -> FittedFeatures:
        """The features, as far as they are known without a look at the rows."""
        return self.features.outline(self.dataset.table)

    @cached_property
    def pixels(self) -> PixelGrid | None:
        """As `Problem.pixels`."""
        columns = self.features.columns
        return None if self.outline.terms else PixelGrid.of(self.dataset.table, columns)

    @property
    def dimension(self) -> int:
        """The features of training, apart from words. It has fewer if it lacks a level."""
        return self.outline.dimension

    @property
    def dense_dimension(self) -> int:
        """Those that take memory in every row."""
        return self.dimension - sum(e.width for e in self.outline.encodings if e.is_sparse)

    @property
    def axes(self) -> tuple[int, ...]:
        """The columns that pictures have on their axes. A number to predict is the last of them."""
        if self.outline.is_sparse:
            return ()
        if self.dataset.target.kind is TargetKind.NUMBER:
            return (*self.features.columns[:2], self.dataset.label)
        return self.features.columns[:3]

    @property
    def usual_features(self) -> tuple[int, ...]:
        """The columns that are trained on when "all" are."""
        split = self.test_where and self.test_where.column
        return tuple(j for j in self.dataset.usual_features if j != split)

    @property
    def column_count(self) -> int:
        """The m of "n of m columns": the usual features, and any other that was chosen."""
        return len({*self.usual_features, *self.features.columns})

    @property
    def selection(self) -> Selection:
        held_out = HeldOutShare(self.test_share, self.seed) if self.test_share else None
        return Selection(self.dataset, self.features, self.test_where or held_out)

    def with_thresholds(self, thresholds: Thresholds) -> Experiment:
        return self if thresholds == self.thresholds else replace(self, thresholds=thresholds)

    @property
    def trained(self) -> Experiment:
        """Without what takes no part in training."""
        return self.with_thresholds(MIDWAY)

    def with_model(self, index: int, model: Model) -> Experiment:
        return replace(self, models=(*self.models[:index], model, *self.models[index + 1 :]))

    def with_features(self, features: Features, dataset: Dataset | None = None) -> Experiment:
        """Other features or data. The user's line comes along if it can, and typed starts go."""
        line = self.line if dataset is None else None
        features.check(self.dataset if dataset is None else dataset)
        if line and features.outline(self.dataset.table).is_sparse:
            line = None
        return replace(
            self,
            dataset=self.dataset if dataset is None else dataset,
            features=features,
            line=line and self.outline.carried(line, features.outline(self.dataset.table)),
            test_where=self.test_where if dataset is None else None,
            thresholds=self.thresholds if dataset is None else MIDWAY,
            models=tuple(
                replace(model, start=None) if isinstance(model.start, tuple) else model
                for model in self.models
            ),
        )
