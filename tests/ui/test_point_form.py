from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.session import edits
from tests.datasets import dataset_of

UNPENALIZED = replace(Model().switched_to("logistic"), penalty="none", start=(0.0, 0.0, 0.0))


def opened(user):
    user.key("Ctrl+P")
    return user.settle().window.points.form


def lines(form):
    model = form.sum.model()
    return [tuple(model.index(i, j).data() for j in range(3)) for i in range(model.rowCount())]


@pytest.fixture
def clinic(launch):
    """At each port, 1 of 4 is well without a dose and 3 of 4 with one: the odds are 9^dose / 3."""
    dataset = dataset_of(
        "well",
        dose=[0, 0, 0, 0, 1, 1, 1, 1] * 2 + [1],
        port=["C"] * 8 + ["S"] * 8 + ["Q"],
        well=["No", "No", "No", "Yes", "No", "Yes", "Yes", "Yes"] * 2 + ["No"],
    )
    experiment = Experiment(dataset, Features((0, 1)), (UNPENALIZED,))
    return launch(Scene(replace(experiment, test_where=HeldOutWhere(1, "Q"))))


def test_it_starts_at_the_means_and_answers_as_you_type(clinic):
    form = opened(clinic)
    assert form.fields[0].text() == "0.5" and QApplication.focusWidget() is form.fields[0]
    clinic.key("2")
    assert form.headline.text() == "well = Yes"
    assert form.detail.text() == "P(Yes) = 0.964 · score 3.296"
    dose, port, intercept, score = lines(form)
    assert dose == ("dose", "2.197 × 2", "4.394") and port[0] == "port = S"
    assert (intercept, score) == (("intercept", "", "−1.099"), ("score", "", "3.296"))


def test_it_follows_the_threshold_and_the_playhead(clinic):
    form, session = opened(clinic), clinic.session
    clinic.key("1")
    session.commit(session.experiment.with_thresholds(Thresholds(probability=0.8)))
    clinic.settle()
    assert form.headline.text() == "well = No"
    assert form.detail.text() == "P(Yes) = 0.75, not above the threshold 0.8 · score 1.099"
    session.seek(0)
    assert clinic.settle() and form.detail.text().startswith("P(Yes) = 0.5, not above")


def test_a_level_that_training_never_saw_is_named(clinic):
    form = opened(clinic)
    clinic.choose(form.fields[1], "Q")
    assert form.detail.text().startswith("Training never saw port = Q") and not lines(form)


@pytest.mark.parametrize(
    ("text", "message"),
    [(" ", "Type a value for dose."), ("s", "dose: “s” is not a number."), ("1e99", "too large")],
)
def test_a_bad_value_is_named_and_cannot_be_kept(clinic, text, message):
    form = opened(clinic)
    clinic.type(form.fields[0], text)
    assert message in form.detail.text() and not form.keep_button.isEnabled()


def test_a_kept_point_is_a_row_without_a_label(clinic):
    form = opened(clinic)
    clinic.type(form.fields[0], "3")
    clinic.choose(form.fields[1], "S")
    clinic.click(form.keep_button)
    assert [column.text(17) for column in clinic.dataset.table.columns] == ["3", "S", ""]
    assert clinic.frame.problem.unlabeled.rows.tolist() == [17] and form.fields[0].text() == "3"


def test_what_was_typed_outlasts_other_features_but_not_other_data(user):
    user.key("I", "End")
    user.settle().window.points.predict_point({2: 6.5})
    form = user.window.points.form
    assert QApplication.focusWidget() is form.fields[3]
    edits.choose_features(user.session, (0, 2))
    assert user.settle() and [f.text() for f in form.fields.values()] == ["5.84", "6.5"]
    edits.show_built_in(user.session, "wine")
    assert user.settle() and "6.5" not in [field.text() for field in form.fields.values()]


def test_each_of_several_classes_has_its_score(user):
    user.key("I", "End")
    user.settle().window.points.predict_point({2: 1, 3: 0})
    form, weights = user.window.points.form, user.frame.selected.weights
    assert form.headline.text() == "species = setosa" and lines(form)[4][0] == "sum for setosa"
    scores = [float(line[2].replace("−", "-")) for line in lines(form)[1:4]]
    assert scores == pytest.approx(weights[:, 0] + weights[:, 2], rel=1e-3)


def test_many_columns_do_not_enlarge_the_window(launch):
    values = np.random.default_rng(0).normal(size=(8, 200))
    names = [f"a long name with {j} in the middle of its words" for j in range(200)]
    dataset = Dataset.of("Wide", names, "AB", values, np.arange(8) % 2)
    user = launch(Scene(Experiment(dataset, Features(tuple(range(200))))))
    form = opened(user)
    assert len(form.fields) == 200 and user.window.size().toTuple() == (1280, 680)
    assert form.rect().contains(form.keep_button.geometry()) and form.sum.height() > 100


def test_a_number_is_predicted(launch):
    dataset = dataset_of("y", TargetKind.NUMBER, x=[0, 1, 2], y=[0, 3, 3])
    model = replace(Model().switched_to("least-squares"), penalty="none")
    user = launch(Scene(Experiment(dataset, Features((0,)), (model,))))
    form = opened(user)
    user.key("4")
    assert form.headline.text() == "y = 6.5" and lines(form)[0] == ("x", "1.5 × 4", "6")
