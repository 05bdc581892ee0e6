"""Small scenes whose answers are known by hand."""

from dataclasses import replace

import numpy as np

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.files.samples import clouds
from playground.session.edits import first_scene

# The perceptron reaches (4, 2; 0) in two updates, and the maximum margin is (1, 0.5; 0).
CROSSES = [(-3, 1), (-2, -1), (-2, 2), (-1, -2), (-1, 0), (-3, -2)]
CIRCLES = [(1, 1), (2, -1), (2, 2), (3, 0), (1, 3), (0, 2)]
XOR = [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]


def centered_clouds():
    """The first scene, with points on either side of the origin and a wide gap to click in."""
    first = first_scene()
    points = clouds(np.random.default_rng(1), 14, ((-2.3, -0.9), (2.3, 0.9)), (1.9, 1.7))
    dataset = replace(points, name=first.experiment.dataset.name)
    return replace(first, experiment=replace(first.experiment, dataset=dataset))


def scene(groups=(CROSSES, CIRCLES), algorithm="logistic", view=None, step=None, **settings):
    points = [point for group in groups for point in group]
    labels = [label for label, group in enumerate(groups) for _ in group]
    features = tuple(range(len(points[0])))
    names = [f"x{j + 1}" for j in features]
    dataset = Dataset.of("Test", names, "ABCDE"[: max(2, len(groups))], points, labels)
    model = Model(**vars(Model().switched_to(algorithm)) | settings)
    return Scene(Experiment(dataset, Features(features), models=(model,)), view or View(), step)
