"""The tabs on tables with categories, and names that are too long for them."""

import pytest

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.session.text.names import shortened
from playground.ui.base.theme import LIGHT
from playground.ui.panels.bars import weight_text
from tests.datasets import dataset_of

# The odds of "yes" are 1/3 at port C, 1 at Q and 3 at S, and log 3 = 1.0986.
PORTS = Experiment(
    dataset_of("y", port=[*"CCCCQQQQSSSS"], y=[["no", "yes"][int(k)] for k in "000100110111"]),
    Features((0,)),
    models=(Model(penalty="none"),),
)


def test_each_value_is_measured_from_the_first(launch):
    assert launch(Scene(PORTS, View("score"))).window.panels.shown.content.detail == (
        "port = Q: 1.0986; port = S: 2.1972; intercept b: −1.0986. "
        "port = C is the baseline: it adds 0."
    )


def test_the_baselines_are_those_of_the_bars_in_sight(launch):
    columns = {f"c{j}": ["uv"[row >> (j % 5) & 1] for row in range(32)] for j in range(40)}
    dataset = dataset_of("y", **columns, y=["ab"[row % 3 == 0] for row in range(32)])
    user = launch(Scene(Experiment(dataset, Features(tuple(range(40)))), View("score")))
    bars = user.window.panels.shown.content.drawing
    named = bars.note.replace("\N{NO-BREAK SPACE}", " ").rstrip(".").split(": ")[1].split(", ")
    assert named == [f"c{j} = u" for j, _ in bars.listed]


def test_the_other_tabs_work_on_the_features_of_a_category(launch):
    user = launch(
        Scene(PORTS.with_model(0, Model()), View("score", panel="landscape", enlarged=True))
    )
    panel = user.settle().window.panels.shown
    assert panel.surface.here == pytest.approx(user.frame.selected.step.objective)
    assert panel.content.charts[0].y.title == "w₂, port = S"
    user.session.look(panel="loss")
    assert len(user.settle().window.panels.shown.content.charts[0].markers[0][0]) == 12
    user.session.look(panel="choose")
    assert user.settle().window.panels.shown.result.entries[0].weights.shape == (1, 3)


@pytest.mark.parametrize(
    ("weight", "text"),
    [
        (-10.86904, "−10.869"),
        (0.00573651, "0.005737"),
        (3.03345e-6, "3.033e−6"),
        (1234.567, "1,234.57"),
    ],
)
def test_a_weight_has_the_digits_of_a_textbook(weight, text):
    assert weight_text(weight) == text


@pytest.mark.parametrize(
    "names",
    [
        [
            f"stalk_{part}_{place}_ring = {level}"
            for part in ("surface", "color")
            for place in ("above", "below")
            for level in "ks"
        ],
        [f"{'a' * 40}{k}{'b' * 40}" for k in range(12)],
        [f"How satisfied were you with the {what} of your stay?" for what in ("price", "prize")],
        ["x" * 30, "x" * 31 + "y", "x" * 31 + "z"],
    ],
)
def test_long_names_stay_distinct(qapp, names):
    cut = [shortened(name, tuple(names), 110, LIGHT.width) for name in names]
    assert len(set(cut)) == len(names)
    assert max(map(LIGHT.width, cut)) <= 110
