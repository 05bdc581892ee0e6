"""Tables with every kind of column, and the features that they give."""

import numpy as np
import pytest
from sklearn.preprocessing import OneHotEncoder

from playground.core.data.columns import CategoryColumn, NumberColumn, TextColumn
from playground.core.data.conversions import are_classes
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.problem import LeftOut, prepare
from playground.core.data.ranking import starting_features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from tests.datasets import dataset_of

TRIPS = dataset_of(
    "late",
    text=("who",),
    who=["Ann", "Bo", None, "Di", "Ed", "Flo"],
    port=["C", "Q", "S", "S", None, "T"],
    age=[10, 20, None, 60, 30, 1000],
    year=[1, 1, 1, 1, 2, 2],
    late=[0, 1, 0, 1, 0, 1],
)
YEAR_TWO = HeldOutWhere(3, 2.0)


def problem(features, dataset=TRIPS, **settings):
    return prepare(Experiment(dataset, features, **settings).selection)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 1], True),
        ([0, 1, 2, 0], True),
        ([3, 4, 5, 6] * 2, True),
        ([0.5, 1.5, 2.5] * 3, True),
        ([1, 2, 3, 4, 5], False),
        ([200, 250, 250, 300, 350], False),
        ([1.25, 2.75], False),
        ([*range(33)] * 9, False),
        (BUILT_IN["iris"].load().table[3].cells, False),
    ],
)
def test_numbers_are_classes_when_few_values_recur(values, expected):
    assert are_classes(np.array(values, dtype=float)) == expected


def test_a_category_gives_a_feature_for_each_level_but_the_first():
    found = problem(Features((2, 1)))
    assert found.features.names == ("age", "port = Q", "port = S", "port = T")
    ports = [["C"], ["Q"], ["S"], ["T"]]
    expected = OneHotEncoder(drop="first").fit_transform(ports).toarray()
    assert found.train.X[:, 1:].tolist() == expected.tolist()
    assert found.left_out == LeftOut(incomplete=2, lacking=(("age", 1), ("port", 1)))


def test_held_out_rows_teach_no_level_and_no_mean():
    found = problem(Features((1, 2), fill=True), test_where=YEAR_TWO)
    assert found.features.names == ("port = Q", "port = S", "age")
    assert found.train.X[2].tolist() == [0, 1, 30]
    assert (len(found.test), found.left_out.unseen) == (0, 2)
    assert found.left_out.unseen_value == "port = (missing)"


def test_a_missing_category_is_filled_as_a_level_of_its_own():
    found = problem(Features((1,), fill=True))
    assert found.features.names[-1] == "port = (missing)"
    assert found.train.X[:, -1].tolist() == [0, 0, 0, 0, 1, 0]


def test_a_held_out_class_that_training_lacks_is_named():
    dataset = dataset_of("y", x=[1, 2, 3, 4], part=["a", "a", "b", "b"], y=["p", "q", "q", "r"])
    found = problem(Features((0,)), dataset, test_where=HeldOutWhere(1, "b"))
    assert (found.test.rows.tolist(), found.left_out.unseen_value) == ([2], "y = r")


def test_each_fold_fills_with_its_own_mean():
    found = problem(Features((2,), fill=True))
    fold = finish(found.fold(np.array([False, False, True, False, False, True])))
    assert fold.test.X.ravel().tolist() == [30, 1000]


def test_a_polynomial_does_not_square_a_zero_or_one():
    dataset = dataset_of("y", x=[1, 2, 3], s=["a", "b", "c"], y=["p", "q", "q"])
    names = problem(Features((0, 1), "poly2"), dataset).features.names
    assert names == ("x", "s = b", "s = c", "x₁²", "x₁x₂", "x₁x₃")


def test_a_label_of_numbers_is_numbers_again_once_another_is_chosen():
    assert TRIPS.target.names == ["0", "1"]
    other = TRIPS.with_label(2)
    assert other.target.kind is TargetKind.NUMBER
    assert isinstance(other.table[4], NumberColumn)
    assert other.table[4].cells.tolist() == [0, 1, 0, 1, 0, 1]
    assert TRIPS.with_label(4, TargetKind.NUMBER).target.y.tolist() == [0, 1, 0, 1, 0, 1]
    with pytest.raises(BadInput, match="port cannot be predicted as a number"):
        TRIPS.with_label(1, TargetKind.NUMBER)


def test_text_is_no_feature_beside_others_and_the_label_never_is():
    assert TRIPS.usual_features == (1, 2, 3)
    with pytest.raises(BadInput, match="is the label"):
        Experiment(TRIPS, Features((4,)))


def test_edits_keep_every_column_of_a_row_together():
    edited = TRIPS.remove([0, 2]).add([[1.2, 44]], (1, 2), 1).move(0, [2], [21])
    rows = [[column.text(row) for column in edited.table.columns] for row in (0, 1, 4)]
    assert rows == [
        ["Bo", "Q", "21", "1", "1"],
        ["Di", "S", "60", "1", "1"],
        ["", "Q", "44", "", "1"],
    ]


def test_a_row_without_a_label_is_a_point_to_predict():
    found = problem(Features((2,)), TRIPS.add([[44]], (2,)))
    assert (found.unlabeled.X.tolist(), found.unlabeled.rows.tolist()) == ([[44]], [6])


def test_more_rows_keep_the_levels_and_add_new_ones_after_them():
    more = {
        0: TextColumn.of("who", ["Gus", ""]),
        1: CategoryColumn("port", np.array([0, 1]), ("A", "S")),
    }
    table = TRIPS.grown_to(TRIPS.table.extended(more)).table
    assert table[1].levels == ("C", "Q", "S", "T", "A")
    assert [[table[j].text(row) for j in (0, 1, 2)] for row in (6, 7)] == [
        ["Gus", "A", ""],
        ["", "S", ""],
    ]


def test_training_on_whole_columns_copies_nothing_after_any_edit():
    dataset = generate(50)
    for each in (
        dataset,
        dataset.move(0, (1, 0), (1, 2)),
        dataset.remove([3]).add([[0, 0]], (0, 1), 1),
    ):
        X = problem(Features(), each).train.X
        assert np.shares_memory(X, each.table[0].cells)
        assert X.T.tolist() == [each.table[j].cells.tolist() for j in (0, 1)]


def test_a_plot_starts_on_the_strongest_columns_with_one_category_at_most():
    dataset = dataset_of(
        "y",
        weak=[1, 3, 2, 2, 3, 2],
        sure=[*"aaabbb"],
        close=[*"aabbbb"],
        strong=[1, 2, 4, 3, 5, 6],
        y=[*"pppqqq"],
    )
    assert starting_features(dataset) == (1, 3)
