"""What becomes of an experiment's features and models when another column is to be predicted."""

from dataclasses import replace

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.ranking import ON_A_PLOT, starting_features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.session.text.formatting import model_title


def predicting(old: Experiment, dataset: Dataset) -> Experiment:
    """`dataset` is the old one with another label. The user's line and the thresholds go."""
    test_where = old.test_where
    if test_where and test_where.column == dataset.label:
        test_where = None
    columns = _columns_for(old, dataset, test_where)
    is_sparse = Features(columns).outline(dataset.table).is_sparse
    keeps_lift = len(columns) == len(old.features.columns) and not is_sparse
    lift = old.features.lift if keeps_lift else "none"
    features = replace(old.features, columns=columns, lift=lift)
    models = models_for(old, dataset)
    return Experiment(dataset, features, models, old.seed, old.test_share, test_where=test_where)


def models_for(old: Experiment, dataset: Dataset) -> tuple[Model, ...]:
    """The present models, without what spoke of the old label. They must serve the new one."""
    models = tuple(
        replace(m, class_weight=None, start=None if isinstance(m.start, tuple) else m.start)
        for m in old.models
    )
    kind = dataset.target.kind
    if kind is old.dataset.target.kind:
        return models
    serving = (model.for_target(kind) for model in models)
    return tuple({model_title(model): model for model in serving}.values())


def first_columns(dataset: Dataset, test_where: HeldOutWhere | None) -> tuple[int, ...]:
    """The features to start with, chosen without a look at the rows that a column holds out."""
    if not test_where:
        return starting_features(dataset)
    training = ~dataset.table[test_where.column].rows_with(test_where.value)
    ranked = (starting_features(dataset, training), dataset.usual_features[:2])
    others = (tuple(j for j in columns if j != test_where.column) for columns in ranked)
    return next(filter(None, others), ())


def _columns_for(
    old: Experiment, dataset: Dataset, test_where: HeldOutWhere | None
) -> tuple[int, ...]:
    """The same plot if that is possible, or else much the same columns."""
    before, split = old.features.columns, test_where and test_where.column
    kept = tuple(j for j in before if j != dataset.label)
    if dataset.label == old.dataset.label:
        return kept
    if len(before) > 2:
        took_all = set(old.usual_features) <= set(before)
        return tuple(j for j in dataset.usual_features if j != split) if took_all else kept
    if dataset.target.kind is not old.dataset.target.kind:
        kept = tuple(j for j in old.axes if j != dataset.label)
    elif kept == before:
        return kept
    if len(kept) == ON_A_PLOT[dataset.target.kind]:
        return kept
    return first_columns(dataset, test_where)
