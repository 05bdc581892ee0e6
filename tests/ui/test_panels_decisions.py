"""The threshold, the ROC curve and the losses of compared models."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from sklearn import metrics

from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.problem import Points
from playground.core.decision import Decision, Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.files.samples import generate
from playground.session.text.measures import measures, percent
from playground.ui.panels.ranking import Ranking
from tests.datasets import dataset_of

# At x = 0 a quarter are sick, and at x = 1 three quarters, and so the model says.
X, Y = [0] * 8 + [1] * 4, [["fit", "sick"][int(k)] for k in "000000110111"]
SICK = Experiment(dataset_of("y", x=X, y=Y), Features((0,)), models=(Model(penalty="none"),))


@pytest.fixture
def opened(launch):
    def open_panel(experiment, name="errors", step=None, **view):
        user = launch(Scene(experiment, View(panel=name, **view), step))
        return user, user.settle().window.panels.shown

    return open_panel


def ranking_of(score, y):
    return Ranking(np.array([[1.0, 0]]), Points(score[:, None], y, np.arange(len(y))))


def values(chart, pixels):
    return np.array([chart.values(QPointF(*xy)) for xy in pixels])


@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_the_curves_and_the_counts_are_scikit_learns_ties_included(decimals):
    random = np.random.default_rng(decimals)
    y = (random.random(200) < 0.3).astype(np.int8)
    score = (y + random.normal(size=200)).round(decimals)
    ranking = ranking_of(score, y)
    alarms, recall, _ = metrics.roc_curve(y, score, drop_intermediate=False)
    assert ranking.roc[1] == pytest.approx(np.column_stack([alarms, recall]))
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(y, score))
    precision, recall, _ = metrics.precision_recall_curve(y, score)
    assert ranking.precision_recall[1] == pytest.approx(
        np.column_stack([recall, precision])[-2::-1]
    )
    for threshold in (-99, 99, 0.25, *score[:20]):
        expected = metrics.confusion_matrix(y, score > threshold)
        assert (ranking.confusion(Decision(threshold)) == expected).all()
    for entry in ranking.roc[0].tolist():
        for chance in (False, True):
            moved = Thresholds().moved_to(ranking.threshold_for(entry, chance), chance)
            assert ranking.entry_at(moved.decision(chance)) == entry


def test_a_long_curve_is_drawn_with_few_corners_and_the_same_area():
    random = np.random.default_rng(0)
    y = (random.random(50_000) < 0.1).astype(np.int8)
    score = y + random.normal(size=len(y))
    alarms, recall = ranking_of(score, y).roc[1].T
    assert len(alarms) < 330
    assert np.trapezoid(recall, alarms) == pytest.approx(metrics.roc_auc_score(y, score), abs=0.002)


def test_the_measures_in_words():
    assert [m[:3] for m in measures(np.array([[101, 7], [3, 9]]), 0.95, "ill")][:3] == [
        ("accuracy", "91.7%", "is right about 110 of 120 points"),
        ("recall", "75%", "finds 9 of the 12 in class ill"),
        ("precision", "56.2%", "is right about 9 of the 16 that it calls ill"),
    ]
    assert measures(np.array([[5, 0], [2, 0]]), 0.5, "ill")[2][1:3] == ("–", "calls no point ill")
    assert [percent(n, 100_000) for n in (0, 1, 99_999, 100_000)] == [
        "0%",
        "0.001%",
        "99.999%",
        "100%",
    ]


def test_a_drag_of_the_slider_passes_every_hundredth_and_is_one_edit_without_training(opened):
    user, panel = opened(SICK)
    slider, start, passed = panel.threshold.slider, user.frame.runs[0].steps[0], set()
    assert panel.content.drawing.counts.tolist() == [[6, 1], [2, 3]]
    user.press(slider)
    for x in range(slider.width(), -1, -1):
        user.move(slider, QPoint(x, 8))
        passed.add(user.session.experiment.thresholds.probability)
    assert passed == {k / 100 for k in range(1, 100)}
    user.release(slider, QPoint(0, 8))
    assert user.frame.runs[0].steps[0] is start
    assert panel.content.drawing.counts.tolist() == [[0, 7], [0, 5]]
    user.key("Ctrl+Z")
    assert user.frame.experiment == SICK and panel.threshold.field.text() == "0.5"


def test_a_typed_threshold_is_a_probability_or_else_a_score(opened):
    user, panel = opened(SICK)
    user.type(panel.threshold.field, "80%")
    assert user.headline == "5 of 12 wrong"
    assert "precision –: calls no point sick" in panel.content.text
    user.type(panel.threshold.field, "2")
    assert "between 0 and 1" in user.message and panel.threshold.field.text() == "0.8"
    user.session.commit_model(Model("least-squares"))
    user.settle().type(panel.threshold.field, "-2")
    assert user.frame.experiment.thresholds == Thresholds(0.8, -2)
    assert "sick where the score is above −2" in panel.content.text


def test_the_arrow_keys_move_the_slider(opened):
    user, panel = opened(SICK)
    user.window.panels.tabs["errors"].setFocus()
    user.key("Tab", "Tab", "Tab", "Left", "Left")
    assert panel.threshold.slider.hasFocus()
    assert user.frame.experiment.thresholds.probability == 0.48


@pytest.mark.parametrize(("curve", "dot"), [("roc", (1 / 7, 0.6)), ("precision", (0.6, 0.75))])
def test_the_dot_is_the_present_point_and_can_be_dragged(opened, curve, dot):
    user, panel = opened(SICK)
    user.click(panel.curve_tabs[curve])
    user.settle()
    (chart,) = panel.content.charts
    assert values(chart, chart.markers[0][0])[0] == pytest.approx(dot)
    way = [QPointF(*chart.place(at)[0]).toPoint() for at in (dot, (0, 0), (1, 0.6))]
    user.drag(panel, *way)
    assert user.frame.experiment.thresholds.probability == 0.1
    assert panel.content.drawing.counts.tolist() == [[0, 7], [0, 5]]
    user.key("Ctrl+Z")
    assert user.frame.experiment == SICK


@pytest.mark.parametrize(
    ("labels", "counts", "auc"),
    [(["sick", "fit"], [[0, 1], [1, 0]], "0"), (["fit", "fit"], [[1, 1], [0, 0]], "–")],
)
def test_held_out_points_are_used_and_named(opened, labels, counts, auc):
    dataset = dataset_of("y", x=[*X, 0, 1], y=Y + labels, test=[0] * 12 + [1, 1])
    _, panel = opened(replace(SICK, dataset=dataset, test_where=HeldOutWhere(2, 1.0)))
    card = panel.content.drawing
    assert (card.whose, card.counts.tolist()) == ("held-out points", counts)
    assert card.measures[-1].figure == auc


def test_the_errors_of_the_steps_name_their_threshold_once_it_has_moved(opened):
    user, panel = opened(SICK)
    user.click(panel.curve_tabs["steps"])
    user.settle()
    assert panel.content.charts[0].x.title == "step"
    user.type(panel.threshold.field, "0.2")
    user.settle()
    (chart,) = panel.content.charts
    assert chart.x.title == "step, at threshold 0.5"
    assert values(chart, chart.curves[-1].pixels)[-1, 1] == pytest.approx(3)


def test_only_a_trained_model_of_two_classes_has_a_threshold(opened):
    user, panel = opened(replace(SICK, line=(1.0, -0.5)), selected=OWN_LINE)
    assert not panel.threshold.isVisible() and panel.content.charts
    user.session.load(Scene(Experiment(generate(30, classes=3)), View(panel="errors")))
    assert not hasattr(user.settle().window.panels.shown, "threshold")


def test_large_data_is_sampled_for_a_moment_and_counted_whole_at_rest(opened):
    user, panel = opened(Experiment(generate(120_000, noise=2), models=(Model("lda", "none"),)))
    assert (panel.content.drawing.counts == user.frame.selected.confusion).all()
    panel.follow(earlier := user.frame.at(3))
    card = panel.content.drawing
    assert (card.whose, card.counts.sum()) == ("training sample", 10_000)
    user.settle()
    assert panel.content.drawing.whose == "training points"
    assert (panel.content.drawing.counts == earlier.selected.confusion).all()


def test_compare_overlays_each_loss_once(opened):
    models = (Model("svm"), Model(), Model(C=5), Model("lda", "none"))
    user, panel = opened(replace(SICK, models=models), "loss", enlarged=True)
    (chart,) = panel.content.charts
    logistic, hinge = (values(chart, curve.pixels).T for curve in chart.curves[1:3])
    assert logistic[1] == pytest.approx(np.log1p(np.exp(-logistic[0])))
    assert hinge[1] == pytest.approx(np.maximum(1 - hinge[0], 0))
    assert panel.content.detail.endswith("Compared: logistic loss.")
    user.session.look(selected=3)
    user.settle()
    assert panel.content.text.endswith("Compared: hinge loss, logistic loss.")


def test_a_weighted_point_pays_its_multiple_of_the_loss(opened):
    model = Model("svm", class_weight=(("sick", 3.0),))
    experiment = replace(SICK, models=(model,), line=(1.0, -0.5))
    user, panel = opened(experiment, "loss", selected=OWN_LINE)
    (chart,) = panel.content.charts
    # Hinges of 0.5 and 1.5: 6 × 0.5 + 1.5 for the fit, and 3 × (2 × 1.5 + 3 × 0.5) for the sick.
    assert values(chart, chart.markers[0][0])[:, 1].sum() == pytest.approx(18)
    assert user.frame.selected.step.objective == pytest.approx(0.5 + 18)


def test_the_sweep_weighs_the_classes_as_the_model_does(opened):
    model = Model(class_weight=(("sick", 9.0),))
    user, panel = opened(replace(SICK, models=(model,)), "choose")
    at_one = next(entry for entry in panel.result.entries if entry.value == 1)
    assert at_one.weights == pytest.approx(user.frame.selected.weights)


def test_the_choice_of_curve_is_part_of_the_view(opened):
    user, panel = opened(SICK, curve="precision")
    assert panel.content.charts[0].y.title == "precision"
    for _ in range(2):
        user.click(panel.curve_tabs["steps"])
        assert user.settle().session.scene.view.curve == "steps"
        assert [key for key, tab in panel.curve_tabs.items() if tab.isChecked()] == ["steps"]


def test_a_lone_weight_of_zero_is_not_counted(opened):
    _, panel = opened(replace(SICK, line=(0.0, 1.0)), "weights", selected=OWN_LINE)
    assert panel.content.caption == "The weight is exactly 0."


def test_the_sweep_says_that_it_counts_at_the_usual_threshold(opened):
    """At 0.5, one fit and two sick points of twelve are wrong. At 0.2, all seven fit ones are."""
    user, panel = opened(replace(SICK, models=(Model(C=100),)), "choose")
    assert panel.content.text.startswith("Best C") and "75% in training" in panel.content.text
    user.session.commit(user.session.experiment.with_thresholds(Thresholds(0.2)))
    assert user.settle().headline == "7 of 12 wrong"
    assert panel.content.text.startswith("At threshold 0.5, best C")
