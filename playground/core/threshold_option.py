"""The threshold as a named option, which the command line and Python both take."""

from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model


def with_threshold(experiment: Experiment, model: Model, value: float, option: str) -> Experiment:
    """`value` is a probability if `model` has one, and else a score."""
    target = experiment.dataset.target
    if target.shown_count != 2:
        found = f"has {target.shown_count}" if target.classes else "is predicted as a number"
        raise BadInput(f"{option} needs two classes, but {target.name} {found}.")
    moved = experiment.thresholds.moved_to(value, model.spec.has_probability)
    return experiment.with_thresholds(moved)
