"""The result's sentences, and those of the sidebar's choices, on states worked out by hand."""

from dataclasses import replace

import pytest

from playground.core.data.columns import Role
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.core.task import finish
from playground.session.column_choices import labels_of, marks_of, values_of
from playground.session.frame import fresh_frame
from playground.session.text import choices, headline
from tests.datasets import dataset_of
from tests.session.frames import BAND, frame

PLAIN = Model("least-squares", penalty="none")
OWN = {"selected": OWN_LINE}


def framed(dataset, model, view=None, **settings):
    experiment = Experiment(dataset, Features((1,)), (model,), **settings)
    return finish(fresh_frame(Scene(experiment, View(**view or {}))))


def numbers(y, x, view=None, model=PLAIN, **settings):
    part = settings.pop("part", [0] * len(y))
    return framed(dataset_of("y", TargetKind.NUMBER, y=y, x=x, part=part), model, view, **settings)


def said(shown):
    return headline.headline(shown, shown.selected), headline.qualifier(shown)


def test_a_number_gets_its_rms_error_and_r_squared():
    # The line is y = 2x + 1. Every residual is ±1, and y has the variance 5.
    shown = numbers([0, 2, 4, 6], [0, 0, 2, 2])
    assert said(shown) == ("RMS error 1", "R² 0.80 · 4 points")
    assert headline.details(shown) == [] and headline.slope_and_intercept(shown) == ""


def test_held_out_numbers_get_the_same_figures():
    # The line says 3 and 7 where the truth is 0 and 10: residuals of ±3, and the variance 25.
    part, where = [0, 0, 0, 0, 1, 1], HeldOutWhere(2, 1)
    shown = numbers([0, 2, 4, 6, 0, 10], [0, 0, 2, 2, 1, 3], part=part, test_where=where)
    assert headline.held_out(shown) == "held out: RMS error 3"
    assert headline.qualifier(shown, tested=True) == "R² 0.64 · 2 points"


def test_only_an_exact_fit_has_an_r_squared_of_one_and_a_constant_has_none():
    assert said(numbers([1, 3, 5], [0, 1, 2])) == ("RMS error 0", "R² 1 · 3 points")
    assert said(numbers([-1, 1, 199, 201], [0, 0, 2, 2]))[1] == "R² 0.9999 · 4 points"
    assert said(numbers([4, 4, 4], [0, 1, 2])) == ("RMS error 0", "3 points")
    assert said(numbers([], [])) == ("No points", "")


def test_an_own_line_for_a_number_has_the_models_error_beside_its_own():
    shown = numbers([0, 2, 4, 6], [0, 0, 2, 2], OWN, line=(0, 3))
    assert said(shown) == ("RMS error 2.24", "R² 0.00 · 4 points")
    assert headline.details(shown) == ["the model’s RMS error is 1"]


def loans(names=("repaid", "owing"), **settings):
    """Of 10 at x = 0, 1 is owing. Of 5 at x = 1, 2 are: so P(owing) is 0.1 and 0.4."""
    labels = [names[k] for k in (*[0] * 9, 1, 0, 0, 0, 1, 1)]
    dataset = dataset_of("y", y=labels, x=[0] * 10 + [1] * 5)
    order = [dataset.target.names.index(name) for name in names]
    dataset = dataset.with_classes(dataset.target.with_only(order))
    return framed(dataset, Model(penalty="none"), **settings)


def test_the_result_says_how_much_of_a_rare_class_is_found_at_the_threshold():
    assert said(loans()) == ("3 of 15 wrong", "finds 0 of 3 owing · 0 false alarms")
    assert not any("threshold" in part for part in headline.details(loans()))
    lowered = loans(thresholds=Thresholds(0.2))
    assert said(lowered) == ("4 of 15 wrong", "finds 2 of 3 owing · 3 false alarms")
    assert headline.details(lowered)[0] == "threshold: P(owing) > 0.2"
    assert said(loans(("0", "1")))[1] == "finds 0 of 3 in class 1 · 0 false alarms"
    assert said(frame(BAND))[1] == ""


def test_an_svm_counts_its_support_vectors_and_has_a_score_as_its_threshold():
    points = ([[0, 0], [-3, 0], [4, 0], [9, 1]], "aabb")
    shown = frame(points, Model("svm", C=100), thresholds=Thresholds(score=-0.5))
    assert headline.details(shown)[:3] == [
        "threshold: score > −0.5",
        "2 support vectors",
        "margin width 4",
    ]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ((3, 2, -5), "boundary: slope −1.5, intercept 2.5"),
        ((271.3782, 1, -554590.91), "boundary: slope −271, intercept 554,591"),
        ((1.234e-5, 1, -87654321), "boundary: slope −1.2e−5, intercept 8.8e7"),
        ((2, 0, -3), "boundary: vertical, at 1.5"),
        ((0, 0, 1), ""),
    ],
)
def test_a_boundary_has_a_slope_and_an_intercept(line, text):
    assert headline.slope_and_intercept(frame(BAND, line=line, view=OWN)) == text


def test_the_intercept_follows_the_threshold():
    # The score is (x₁ + x₂) / 2 − 1, which is 1 along x₂ = −x₁ + 4.
    shown = frame(([[0, 0], [2, 2]], "ab"), Model("max-margin"), thresholds=Thresholds(score=1))
    assert headline.slope_and_intercept(shown) == "boundary: slope −1, intercept 4"


PEOPLE = dataset_of(
    "lived",
    text=("person",),
    id=[1, 2, 3, 4],
    lived=[0, 1, 1, 0],
    person=["Ann", "Bo", "Cy", "Di"],
    sex=["f", "m", "f", "m"],
    age=[22.5, None, 31.5, 40.5],
    year=[2004, 2005, 2005, 2005],
)
PEOPLE = replace(PEOPLE, table=PEOPLE.table.with_column(0, replace(PEOPLE.table[0], role=Role.ID)))


@pytest.mark.parametrize(
    ("features", "where", "text"),
    [
        (Features((4,)), None, "age"),
        (Features((4,), "poly2"), None, "age, curved"),
        (Features((3, 4)), None, "2 of 3 columns"),
        (Features((3, 4, 5)), None, "all 3 columns"),
        (Features((0, 4)), None, "2 of 4 columns"),
        (Features((3, 4)), HeldOutWhere(5, 2005), "sex and age"),
    ],
)
def test_the_sentence_names_or_counts_the_columns(features, where, text):
    assert choices.features(Experiment(PEOPLE, features, test_where=where)) == text


def test_columns_and_test_rows_are_described():
    experiment = Experiment(PEOPLE, Features((4,)), test_where=HeldOutWhere(5, 2005.0))
    assert [choices.column_note(experiment, j) for j in (0, 2, 3, 4, 5)] == [
        "row id",
        "its words",
        "category",
        "1 missing",
        "marks the test rows",
    ]
    assert choices.test_rows(experiment) == "year = 2005"
    assert choices.test_rows(replace(experiment, test_where=None, test_share=0.125)) == "12.5%"


def test_a_column_is_offered_for_what_its_values_suit():
    assert labels_of(PEOPLE, TargetKind.CLASSES) == [1, 2, 3, 5]
    assert labels_of(PEOPLE, TargetKind.NUMBER) == [0, 1, 4, 5]
    assert marks_of(PEOPLE) == [3, 5]
    assert values_of(PEOPLE.table[5]) == {2004: 1, 2005: 3}
    assert values_of(PEOPLE.table[3]) == {"f": 2, "m": 2}
