"""Edits are counted from the points as they are, and locks are judged the same way."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.core.data.columns import CategoryColumn, SparseColumn
from playground.core.data.dataset import Dataset
from playground.core.data.differences import count_edits, same_points
from playground.core.data.features import Features
from playground.core.data.table import Table
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.locks import Locked, Locks
from playground.core.models.model import Model
from tests.datasets import dataset_of

XY = (0, 1)
SQUARE = Dataset.of("t", "uv", "ab", [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 1, 1])


@pytest.mark.parametrize(
    ("edited", "edits"),
    [
        (SQUARE.move(0, XY, [5, 5]).move(0, XY, [6, 6]), 1),
        (SQUARE.move(0, XY, [5, 5]).move(0, XY, [-0.0, 0]), 0),
        (SQUARE.relabel(1, 1).relabel(2, 0), 2),
        (SQUARE.add([[0, 0], [0, 0]], XY, 0), 2),
        (SQUARE.remove([3]).add([2, 2], XY, 1), 1),
        (SQUARE.add([2, 2], XY), 0),
        (SQUARE.rename_class(0, "z").add_class(), 0),
        (SQUARE.hide_class(1), 2),
        (SQUARE.cleared(), 4),
    ],
)
def test_each_point_that_differs_is_one_edit(edited, edits):
    assert count_edits(SQUARE, edited) == count_edits(edited, SQUARE) == edits


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("amrl"), st.integers(0, 9)), max_size=3))
def test_no_more_edits_are_counted_than_were_made(steps):
    data = SQUARE
    for kind, n in steps:
        row = n % len(data)
        data = {
            "a": data.add([n, 1], XY, n % 2),
            "m": data.move(row, XY, [n, 0]),
            "r": data.remove([row]),
            "l": data.relabel(row, n % 2),
        }[kind]
    assert abs(len(data) - 4) <= count_edits(SQUARE, data) <= len(steps)


def test_texts_categories_and_gaps_are_compared_by_what_they_say():
    def table(**changes):
        columns = {"s": ["hi", "ho", None], "c": ["p", None, "q"], "n": [1, None, 3]} | changes
        return dataset_of("y", text="s", y=["a", "b", "a"], **columns)

    assert same_points(table(), table())
    assert count_edits(table(), table().take(np.array([2, 0, 1]))) == 0
    assert count_edits(table(), table(s=["hi", "ha", None])) == 1
    assert count_edits(table(), table(c=["o", None, "q"], n=[1, 2, 3])) == 2


def test_so_are_sparse_rows():
    def table(last):
        vectors = scipy.sparse.csr_array(np.array([[1.0, 0, 0], [0, 0, last]]))
        label = CategoryColumn("y", np.arange(2), ("a", "b"))
        return Dataset.labeled("t", Table((SparseColumn("x", np.arange(2), vectors), label)), 1)

    assert [count_edits(table(2), table(last)) for last in (2, 3)] == [0, 1]


GIVEN = Experiment(SQUARE, Features(XY), test_share=0.5)
EDITS = {
    "move": replace(GIVEN, dataset=SQUARE.move(0, XY, [2, 2])),
    "flip": replace(GIVEN, dataset=SQUARE.relabel(0, 1)),
    "hide": replace(GIVEN, dataset=SQUARE.hide_class(0)),
    "share": replace(GIVEN, test_share=0.25),
    "seed": replace(GIVEN, seed=1),
    "C": replace(GIVEN, models=(Model(C=2),)),
    "lift": replace(GIVEN, features=Features(XY, "product")),
    "table": Experiment(Dataset.blank(), test_share=0.5),
    "ask": replace(GIVEN, dataset=SQUARE.add([2, 2], XY)),
    "line": replace(GIVEN, line=(1, 0, 0)),
    "threshold": replace(GIVEN, thresholds=Thresholds(0.2)),
}


@pytest.mark.parametrize(
    ("locks", "refused"),
    [
        (Locks(points=True), {"move", "flip", "hide", "share", "seed", "table"}),
        (Locks(positions=True), {"move", "hide", "share", "seed", "table"}),
        (Locks(model=True), {"seed", "C", "lift", "table"}),
        (Locks(verdict=True), set()),
    ],
)
@pytest.mark.parametrize("edit", EDITS)
def test_what_a_lock_refuses_is_what_grading_puts_back(locks, refused, edit):
    if edit in refused:
        with pytest.raises(Locked):
            locks.check(GIVEN, EDITS[edit])
    else:
        locks.check(GIVEN, EDITS[edit])
    assert locks.enforced(GIVEN, EDITS[edit]) == (GIVEN if edit in refused else EDITS[edit])
