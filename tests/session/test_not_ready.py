"""What is said while there is nothing to train."""

import numpy as np
import pytest

from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.files.builtin import BUILT_IN
from playground.session.text.narration import narrate
from tests.datasets import dataset_of
from tests.session.frames import frame, table_frame

HELD = {"test_where": HeldOutWhere(2, 1.0), "features": (0,)}
AB = ["a", "a", "b"]


@pytest.mark.parametrize(
    ("columns", "settings", "text"),
    [
        ({"x": [None] * 3, "y": AB}, {"features": (0,)}, "Every row lacks x. Fill in"),
        (
            {"x": [1, None, None], "z": [None, 1, 2], "y": AB},
            {},
            "Every row lacks one of the chosen columns.",
        ),
        ({"x": [None, None, 3], "y": ["a", "b", None]}, {}, "Every row with y lacks x."),
        ({"x": [1, 2], "y": [None, None]}, {}, "No row has a value of y to learn from."),
        ({"x": [1, 2, 3], "y": AB, "t": [1, 1, 1]}, HELD, "Every row is held out, so none"),
        ({"x": [1, 2, None], "y": AB, "t": [1, 1, 0]}, HELD, "Every usable row is held out,"),
        (
            {"x": [1, 2, 3], "y": AB, "t": [0, 0, 1]},
            HELD,
            "Only one class, a, is left to train on: the other rows are held out.",
        ),
        (
            {"x": [1, 2, None], "y": AB},
            {},
            "Only one class, a, is left to train on: the other rows lack a value. Fill in",
        ),
        ({"x": [1, 2, 3], "y": ["a", "a", None]}, {}, "There is only one class, a."),
        (
            {"x": ["u", "v", "v"], "y": ["a", "a", "b"], "t": [1, 0, 0]},
            HELD,
            "x is v in every training row, so there is no feature. Choose another column.",
        ),
        (
            {"x": ["u"] * 3, "z": ["v"] * 3, "y": AB},
            {"features": (0, 1)},
            "x and z have one value each in training, so there is no feature.",
        ),
    ],
)
def test_the_sentence_names_what_is_in_the_way(columns, settings, text):
    assert narrate(table_frame(dataset_of("y", **columns), **settings)).text.startswith(text)


def test_hidden_classes_leave_the_points_that_have_none():
    dataset = dataset_of("y", x=[1, 2, 3], y=["a", "b", None]).hide_class(0).hide_class(1)
    assert narrate(table_frame(dataset)).text.startswith("Every point with a class is hidden.")


@pytest.mark.parametrize(
    ("columns", "settings", "text"),
    [
        ({"x": [], "y": []}, {}, "No points yet. Click to place some, and the line follows them."),
        ({"x": [1, 2], "y": [3, 4], "t": [1, 1]}, HELD, "Every row is held out,"),
    ],
)
def test_a_number_has_its_own_words(columns, settings, text):
    dataset = dataset_of("y", TargetKind.NUMBER, **columns)
    assert narrate(table_frame(dataset, **settings)).text.startswith(text)


@pytest.mark.parametrize(
    ("points", "picture", "text"),
    [
        ((np.empty((0, 2)), ""), "2d", "No points yet. Click to place one class,"),
        ((np.empty((0, 2)), ""), "score", "No points yet. In 2D, click to place one class,"),
        (([[0, 1]], "a"), "score", "There is only one class, a. In 2D, right-click to add points"),
    ],
)
def test_clicking_is_advised_only_where_it_places_a_point(points, picture, text):
    assert narrate(frame(points, view={"picture": picture})).text.startswith(text)


def test_words_cannot_be_placed_by_clicking():
    empty = table_frame(BUILT_IN["reviews"].load(0).cleared())
    assert narrate(empty).text == "No points yet. Open a table, or choose a data set."
