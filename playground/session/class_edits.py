"""The edits of classes that the models, the user's line and the thresholds must follow."""

from collections.abc import Mapping
from dataclasses import replace

from playground.core.decision import Thresholds
from playground.core.models.model import Model
from playground.session.session import Session


def rename(session: Session, label: int, name: str) -> None:
    old = session.experiment
    dataset = replace(old.dataset.rename_class(label, name), edited=True)
    before, after = old.dataset.target.names[label], dataset.target.names[label]
    models = tuple(_with_weight_moved(model, before, after) for model in old.models)
    session.commit(replace(old, dataset=dataset, models=models))


def remove(session: Session, label: int) -> None:
    old = session.experiment
    name = old.dataset.target.names[label]
    models = tuple(_with_weight_moved(model, name, None) for model in old.models)
    session.commit(replace(old, dataset=old.dataset.remove_class(label), models=models))


def two_classes(session: Session) -> tuple[int, ...]:
    """The negative class and the positive one, or nothing unless there are exactly two."""
    target = session.experiment.dataset.target
    pairs = enumerate(zip(target.classes, target.counts, strict=True))
    shown = tuple(label for label, (own, count) in pairs if count and not own.hidden)
    return shown if len(shown) == 2 else ()


def make_positive(session: Session, label: int) -> None:
    """The scores change their sign, and every boundary stays where it is."""
    old, pair = session.experiment, two_classes(session)
    if not pair or label != pair[0]:
        return
    target = old.dataset.class_target
    order = list(range(len(target.classes)))
    order[pair[0]], order[pair[1]] = pair[1], pair[0]
    mirrored = Thresholds(float(f"{1 - old.thresholds.probability:.15g}"), 0 - old.thresholds.score)
    models = tuple(
        replace(model, start=flipped(model.start)) if isinstance(model.start, tuple) else model
        for model in old.models
    )
    dataset = old.dataset.with_classes(target.with_only(order))
    line = old.line and flipped(old.line)
    session.commit(replace(old, dataset=dataset, models=models, line=line, thresholds=mirrored))


def flipped(weights: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(0.0 - w for w in weights)


def typed_class_weights(model: Model) -> dict[str, float]:
    return dict(model.class_weight) if isinstance(model.class_weight, tuple) else {}


def weigh(session: Session, name: str, weight: float) -> None:
    """Give one class a weight in the selected model. The others keep those that were typed."""
    model = session.model
    session.commit_model(_with_weights(model, typed_class_weights(model) | {name: weight}))


def _with_weight_moved(model: Model, old: str, new: str | None) -> Model:
    weights = typed_class_weights(model)
    if old not in weights:
        return model
    weight = weights.pop(old)
    return _with_weights(model, weights | ({new: weight} if new else {}))


def _with_weights(model: Model, weights: Mapping[str, float]) -> Model:
    pairs = tuple((name, weight) for name, weight in weights.items() if weight != 1)
    return replace(model, class_weight=pairs or None)
