"""The edits that change what is predicted, from which columns, and what it is tested on."""

from dataclasses import replace

import pytest

from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import MIDWAY, Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.session import class_edits, edits, held_out_edits
from playground.session.session import Session
from tests.datasets import dataset_of

LOANS = dataset_of(
    "default",
    default=["no", "no", "yes", "yes", "no", "yes"],
    student=["no", "yes", "no", "yes", "no", "yes"],
    balance=[1.5, 2.5, 8.5, 9.5, 3.5, 7.5],
    income=[30.5, 10.5, 31.5, 11.5, 33.5, 12.5],
    year=[2004, 2004, 2004, 2004, 2005, 2005],
)
DEFAULT, STUDENT, BALANCE, INCOME, YEAR = range(5)


@pytest.fixture
def start(qapp):
    sessions = []

    def open_one(*columns, view=None, **settings):
        experiment = Experiment(LOANS, Features(columns), **settings)
        sessions.append(Session(Scene(experiment, view or View())))
        return sessions[-1]

    yield open_one
    for session in sessions:
        session.close()


def test_another_label_is_one_undo_step_and_drops_what_spoke_of_the_old_one(start):
    model = Model("svm", class_weight=(("yes", 3),), start=(1, 0, 0))
    session = start(BALANCE, INCOME, models=(model,), line=(1, 0, -5), thresholds=Thresholds(0.2))
    before = session.experiment
    edits.choose_label(session, STUDENT)
    new = session.experiment
    assert (new.dataset.target.name, new.features.columns) == ("student", (BALANCE, INCOME))
    assert (new.models, new.line, new.thresholds) == ((Model("svm"),), None, MIDWAY)
    session.undo()
    assert session.experiment == before


def test_predicting_the_second_axis_and_going_back_keeps_the_plot(start):
    box = ((0.0, 20.0), (-5.0, 50.0))
    session = start(BALANCE, INCOME, view=View(box=box), models=(Model(), Model("svm")))
    edits.choose_label(session, INCOME, TargetKind.NUMBER)
    assert session.experiment.features.columns == (BALANCE,)
    assert [(m.algorithm, m.penalty) for m in session.experiment.models] == [
        ("least-squares", "none")
    ]
    assert session.view.box == box
    edits.choose_label(session, DEFAULT)
    assert session.experiment.features.columns == (BALANCE, INCOME)
    assert (session.experiment.models, session.view.box) == ((Model(),), box)


def test_all_columns_stay_all_columns_but_the_one_that_marks_the_test_rows(start):
    session = start(STUDENT, BALANCE, INCOME, test_where=HeldOutWhere(YEAR, 2005))
    edits.choose_label(session, STUDENT)
    assert session.experiment.features.columns == (DEFAULT, BALANCE, INCOME)
    assert session.experiment.test_where == HeldOutWhere(YEAR, 2005)
    edits.choose_label(session, YEAR)
    assert session.experiment.test_where is None


def test_data_with_a_number_to_predict_gets_a_model_for_it_and_one_feature(start):
    session = start(BALANCE, INCOME, models=(Model("svm"),))
    edits.show_dataset(session, replace(LOANS.with_label(INCOME), name="incomes"))
    assert session.model.algorithm == "least-squares"
    assert len(session.experiment.features.columns) == 1


def test_classes_get_their_markers_back_after_a_number_was_predicted(start):
    session = start(BALANCE, INCOME)
    class_edits.make_positive(session, 0)
    before = session.experiment.dataset.target.classes
    assert [(own.name, own.style) for own in before] == [("yes", 1), ("no", 0)]
    edits.choose_label(session, INCOME, TargetKind.NUMBER)
    edits.choose_label(session, DEFAULT)
    assert session.experiment.dataset.target.classes == before


def test_the_column_that_marks_the_test_rows_leaves_the_features_in_the_same_step(start):
    session = start(YEAR, BALANCE, INCOME, test_share=0.2)
    before = session.experiment
    held_out_edits.hold_out_where(session, HeldOutWhere(YEAR, 2005))
    assert (session.experiment.features.columns, session.experiment.test_share) == (
        (BALANCE, INCOME),
        0,
    )
    session.undo()
    assert session.experiment == before


def test_other_columns_take_the_place_of_a_lone_feature_that_marks_the_test_rows(start):
    session = start(YEAR)
    held_out_edits.hold_out_where(session, HeldOutWhere(YEAR, 2005))
    assert session.experiment.features.columns == (BALANCE, INCOME)


def test_another_positive_class_leaves_every_boundary_where_it_is(start):
    session = start(BALANCE, INCOME, line=(1, 0, -5), thresholds=Thresholds(0.8, 1.5))
    class_edits.make_positive(session, 0)
    new = session.experiment
    assert (new.dataset.target.names, new.line) == (["yes", "no"], (-1, 0, 5))
    assert new.thresholds == Thresholds(0.2, -1.5)


def test_a_weight_follows_its_class_to_a_new_name_and_goes_with_it(start):
    session = start(BALANCE, INCOME)
    class_edits.weigh(session, "yes", 4)
    class_edits.rename(session, 1, "defaulted")
    assert session.model.class_weight == (("defaulted", 4),)
    class_edits.remove(session, 1)
    assert session.model.class_weight is None


def test_a_new_own_line_has_a_weight_for_each_feature_that_training_has(start):
    session = start(BALANCE, INCOME)
    ports = dataset_of("y", y=list("abab"), port=list("CQSS"), year=[1, 2, 1, 1])
    edits.show_dataset(session, ports, (1,))
    held_out_edits.hold_out_where(session, HeldOutWhere(2, 2))
    edits.take_line(session)
    assert session.experiment.line == (1, -0.5)  # Q is held out, so only "port = S" is left.


def test_an_own_line_for_a_number_starts_flat_at_the_mean(start):
    session = start(BALANCE, INCOME)
    edits.choose_label(session, BALANCE, TargetKind.NUMBER)
    edits.take_line(session)
    assert session.experiment.line == (0, 5.5)


def test_a_number_is_compared_without_a_penalty_and_with_ridge_and_lasso(start):
    session = start(BALANCE, INCOME)
    edits.choose_label(session, INCOME, TargetKind.NUMBER)
    for _ in range(3):
        edits.add_model(session)
    models = session.experiment.models
    assert [model.penalty for model in models[:3]] == ["none", "l2", "l1"]
    assert len(set(models)) == 4
