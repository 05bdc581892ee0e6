"""Bars and paths compare features by the effect of one standard deviation."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from sklearn.preprocessing import scale

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.files.builtin import BUILT_IN
from playground.ui.panels.effects import effect_steps
from tests.datasets import names_of, values_of
from tests.oracle import logistic_regression

CANCER = BUILT_IN["breast-cancer"].load()
CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


def table(names, spreads):
    return Dataset.of("t", names, "AB", CORNERS * spreads, [0, 0, 1, 1])


def standardized_weights(C):
    oracle = logistic_regression(C, solver="newton-cholesky", tol=1e-10)
    return oracle.fit(scale(values_of(CANCER)), CANCER.target.y).coef_[0]


@pytest.mark.parametrize(
    ("names", "spreads", "lift", "expected"),
    [
        (("a (cm)", "b (cm)"), (2, 5), "none", None),
        (("x₁", "x₂"), (2, 5), "none", None),
        (("x₁", "x₂"), (2, 0), "none", None),
        (("a (cm)", "b (g)"), (2, 5), "none", [2, 5]),
        (("age", "income"), (2, 5), "none", [2, 5]),
        (("x₁", "x₂"), (2, 5000), "none", [2, 5000]),
        (("x₁", "x₂"), (2, 5), "product", [2, 5, 10]),
    ],
)
def test_weights_compare_as_they_are_only_in_one_unit(names, spreads, lift, expected):
    steps = effect_steps(prepare(Experiment(table(names, spreads), Features(lift=lift)).selection))
    assert (steps if steps is None else steps.tolist()) == expected


def test_a_bar_is_the_effect_and_its_number_the_weight(launch):
    experiment = Experiment(table(("age", "income"), (2, 100)), line=(5.0, -0.4, 0.0))
    panel = launch(Scene(experiment, View(selected=OWN_LINE))).window.panels.shown
    assert panel.content.drawing.lengths.tolist() == [[0.25, -1]]  # 5 × 2 and −0.4 × 100
    assert "effect of one standard deviation" in panel.content.drawing.key
    assert "age: 5; income: −0.4" in panel.accessibleDescription()


def test_breast_cancer_is_ranked_by_its_standardized_weights(launch):
    experiment = Experiment(CANCER, Features(tuple(range(30))), models=(Model(standardize=True),))
    bars = launch(Scene(experiment, View("score"))).window.panels.shown.content.drawing
    expected = standardized_weights(1)
    assert bars.order[:-1].tolist() == np.argsort(-np.abs(expected)).tolist()
    assert bars.lengths[0] == pytest.approx(expected / np.abs(expected).max(), abs=1e-5)
    assert [names_of(CANCER)[j] for j in bars.order[:-1]].index("fractal dimension error") == 12


def test_the_paths_end_at_the_standardized_weights(launch):
    features = (3, 19)  # Areas near 650, and errors near 0.004.
    experiment = Experiment(CANCER, Features(features), models=(Model(standardize=True),))
    user = launch(Scene(experiment, View(panel="choose", enlarged=True)))
    panel = user.settle().window.plot.enlarged
    paths = panel.content.charts[1]
    pixels = paths.curves[0].pixels
    ends = [paths.values(QPointF(*xy))[1] for xy in pixels[pixels[:, 0] == np.nanmax(pixels[:, 0])]]
    oracle = logistic_regression(panel.result.entries[-1].value, solver="newton-cholesky")
    expected = oracle.fit(scale(values_of(CANCER)[:, features]), CANCER.target.y).coef_[0]
    assert ends == pytest.approx(expected, abs=0.01)
    assert paths.y.title == "effect"
