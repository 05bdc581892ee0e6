"""What the plot says about rows, predictions and equations, against states worked out by hand."""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.problem import prepare
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.session.text import figures, formatting, left_out, probe, verdicts
from tests.core.test_columns import TRIPS, YEAR_TWO
from tests.datasets import dataset_of
from tests.session.frames import CORNERS, PAIR, frame, table_frame

LINE = dataset_of("price ($)", **{"area (m²)": [1, 2, 3], "price ($)": [3.5, 4.5, 8.5]})


@pytest.mark.parametrize(
    ("columns", "fill", "text"),
    [
        ((3,), False, ""),
        ((2,), False, "1 row left out: no age"),
        ((1, 2), False, "2 rows left out for a missing value: port (1), age (1)"),
        ((2,), True, "1 missing value of age filled in with the training mean, 224"),
        ((1,), True, "1 missing value of port filled in as (missing)"),
        ((1, 2), True, "Missing values filled in: port (1), age (1)"),
    ],
)
def test_the_plot_says_which_column_lacks_values(columns, fill, text):
    problem = prepare(Experiment(TRIPS, Features(columns, fill=fill)).selection)
    assert left_out.missing(problem, fill) == text


def test_a_level_that_training_never_saw_is_named():
    experiment = Experiment(TRIPS, Features((1,)), test_where=YEAR_TWO)
    text = "1 row has no prediction: training never saw port = T"
    assert left_out.unseen(prepare(experiment.selection)) == text
    experiment = replace(experiment, test_where=HeldOutWhere(1, "S"))
    assert left_out.unseen(prepare(experiment.selection)).startswith("2 rows have no prediction")


def test_an_equation_has_the_columns_names_and_the_probe_the_residual():
    shown = table_frame(LINE)
    assert (figures.equation_head(shown), figures.equations(shown, 4)) == (
        "price",
        ["2.5 area + 0.5"],
    )
    reading = probe.at_place(shown.selected, np.array([2.0]))
    assert (reading.total, reading.conclusion) == ("2.5 × 2 + 0.5 = 5.5", "predicted price: 5.5")
    assert probe.about_point(shown.selected, shown.problem.train.pick([1])) == (
        "true 4.5 · residual −1",
    )
    assert formatting.factor_names(table_frame(LINE, lift="poly2").problem) == ["area", "area²"]


def test_names_too_long_for_the_equation_have_a_key():
    columns = {"the first of two long column names": [1, 2], "mass": [2, 1], "y": ["a", "b"]}
    problem = table_frame(dataset_of("y", **columns)).problem
    assert formatting.factor_names(problem) == ["x₁", "x₂"]
    assert formatting.symbol_key(problem, 0) == "x₁: the first of two long column names, x₂: mass"
    assert (formatting.axis_title(problem, 1), formatting.symbol_key(problem, 2)) == (
        "x₂  mass",
        "",
    )


def test_the_probe_follows_the_threshold():
    shown = frame(PAIR, Model(start=(np.log(3), 0)), step=0, thresholds=Thresholds(0.2))
    conclusions = [probe.at_place(shown.selected, np.array([x])).conclusion for x in (-1.0, -2.0)]
    assert conclusions == [
        "P(b) = 0.25 is above the threshold 0.2, so b",
        "P(b) = 0.1 is not above the threshold 0.2, so a",
    ]


def test_the_probe_gives_every_classs_score():
    shown = frame(CORNERS, Model(multiclass="softmax", start=(1.0, 0, 0)), step=0)
    reading = probe.at_place(shown.selected, np.array([2.0, 0]))
    assert reading.conclusion == "the highest score, so a · P(a) = 0.333"
    assert reading.more == ("scores: a 2 · b 2 · c 2",)


def test_a_point_of_an_svm_has_its_slack_and_dual_coefficient():
    # With both points inside the margin, each pulls with C, so w = 2C and the slack is 1 − 2C.
    shown = frame(([-1, 1, 9], "abb"), Model("svm", C=0.1))
    said = [probe.about_point(shown.selected, shown.problem.train.pick([k]))[0] for k in range(3)]
    slacks = [float(text.split("slack ")[1].split()[0]) for text in said]
    assert slacks[0] + slacks[1] == pytest.approx(1.6, abs=0.011)
    assert said[0].startswith("a support vector") and said[0].endswith("dual coefficient 0.1")
    assert said[2] == "not a support vector: slack 0 · dual coefficient 0"


def test_a_row_is_called_by_its_name():
    problem = table_frame(TRIPS, features=(3,)).problem
    assert [probe.row_name(problem, row) for row in (1, 2)] == ["Bo", ""]


def test_a_narrow_plot_still_counts_the_rows_left_out_and_names_their_columns():
    problem = prepare(Experiment(TRIPS, Features((1, 2))).selection)
    assert left_out.missing_in_brief(problem, False) == "2 left out: port, age"
    assert left_out.missing_in_brief(problem, True) == "Filled in: port, age"


@pytest.mark.parametrize(
    ("columns", "scope"),
    [
        ((0, 1), "in these 2 of 3 columns"),
        ((1, 2), "in these 2 of 3 columns"),
        ((0, 1, 2), "in all 3 columns"),
    ],
)
def test_beside_a_category_the_verdict_counts_columns_as_the_sidebar_does(columns, scope):
    dataset = dataset_of("y", a=[1, 1, 2, 3], b=[1, 1, 5, 4], port=list("SSQC"), y=list("nyny"))
    said = verdicts.verdict(table_frame(dataset, features=columns))
    assert "".join(phrase.text for phrase in said) == f"Not separable {scope}"
