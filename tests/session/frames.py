"""Frames of states that are small enough to work out by hand."""

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.session.frame import fresh_frame

PAIR = ([-1, 1], "ab")
BAND = ([[0, 0], [0, 2], [4, 0], [4, 2]], "aabb")
XOR = ([[0, 0], [1, 1], [0, 1], [1, 0]], "aabb")
ROW = ([[-4, 0], [-3, 1], [0, 0], [0, 1], [3, 1], [4, 0]], "aabbcc")
CORNERS = ([[0, 0], [1, 0], [9, 0], [9, 1], [0, 9], [1, 9]], "aabbcc")


def frame(points, *models, step=None, view=None, hide=(), **settings):
    values, labels = points
    values = np.array(values, dtype=float)
    width = values.shape[1] if values.ndim == 2 else 1
    names = sorted(set(labels)) or ["a", "b"]
    columns = [f"x{j + 1}" for j in range(width)]
    dataset = Dataset.of("t", columns, names, values, [names.index(name) for name in labels])
    for label in hide:
        dataset = dataset.hide_class(label)
    features = Features(settings.pop("features", tuple(range(width))), settings.pop("lift", "none"))
    experiment = Experiment(dataset, features, models=models or (Model(),), **settings)
    return finish(fresh_frame(Scene(experiment, View(**view or {}), step)))


def table_frame(dataset, *models, step=None, view=None, lift="none", **settings):
    """With every usual column as a feature."""
    models = models or (Model().for_target(dataset.target.kind),)
    features = Features(settings.pop("features", dataset.usual_features), lift)
    experiment = Experiment(dataset, features, models=models, **settings)
    return finish(fresh_frame(Scene(experiment, View(**view or {}), step)))
