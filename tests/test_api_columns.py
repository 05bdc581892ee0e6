"""`playground.fit` on categories, missing values and a number, and what its result predicts."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import confusion_matrix, roc_auc_score

import playground
from tests.core.problems import HARD_IRIS, IRIS
from tests.test_api import Frame

# price = 10 + 2 size, and 5 more in the north or 3 less in the south.
SIZES, SIDES = [1, 2, 3, 4, 5, 7], ["east", "north", "south"] * 2
PRICES = [12, 19, 13, 18, 25, 21]


@pytest.mark.parametrize("X", [Frame(size=SIZES, side=SIDES), [*zip(SIZES, SIDES, strict=True)]])
def test_a_column_of_words_is_a_category(X):
    result = playground.fit(X, PRICES, task="regression")
    assert [name.partition(" = ")[2] for name in result.features] == ["", "north", "south"]
    assert [*result.coef[0], *result.intercept] == pytest.approx([2, 5, -3, 10])
    assert result.predict([10, "north"]) == pytest.approx([35])
    assert result.predict(X) == pytest.approx(PRICES)


def test_a_value_that_training_never_saw_is_refused_by_name():
    X = Frame(size=[*SIZES, 1], side=[*SIDES, "up"])
    result = playground.fit(X, [*PRICES, None], task="regression")
    for value in ("west", "up"):
        with pytest.raises(ValueError, match=rf'X\[1\] has "{value}" .*"side".*"north", "south"\.'):
            result.predict(Frame(side=["east", value], size=[1, 1]))


def test_fill_gives_a_missing_number_the_training_mean_and_a_category_a_value_of_its_own():
    X = [[1, "a"], [3, "a"], [np.nan, "a"], [2, np.nan], [2, None]]
    result = playground.fit(X, [1, 3, 2, 9, 9], task="regression", fill=True)
    assert (result.rows, result.features[1]) == (5, "x₂ = (missing)")
    assert result.predict([[None, "a"], [3, None]]) == pytest.approx([2, 10])
    assert playground.fit(X, [1, 3, 2, 9, 9], task="regression").rows == 2


def test_digits_as_text_are_numbers_and_a_stray_word_makes_no_category():
    assert playground.fit(["1", "2", "1", "4"], [0, 1, 0, 1]).features == ["x₁"]
    with pytest.raises(ValueError, match=r"Column 0 of X .* has '\?'"):
        playground.fit(["1", "2", "1", "?"], [0, 1, 0, 1])


@pytest.mark.parametrize("kind", [list, np.array])
def test_numbers_are_classes_until_there_are_too_many(kind):
    few, many = (playground.fit(range(n), kind(np.arange(n) / 2), max_steps=1) for n in (32, 33))
    assert (few.task, len(few.classes)) == ("classification", 32)
    assert (many.task, len(many.classes), many.errors) == ("regression", 0, None)


@pytest.mark.parametrize(
    ("options", "theirs"), [({}, LinearRegression()), ({"alpha": 9}, Ridge(9))]
)
def test_a_number_gets_scikit_learns_fit(options, theirs):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    ours, predicted = playground.fit(X, y, **options), theirs.fit(X, y).predict(X)
    assert ours.predict(X) == pytest.approx(predicted)
    assert (ours.mse, ours.r2) == pytest.approx((np.mean((y - predicted) ** 2), theirs.score(X, y)))
    assert ours.test_mse is None and playground.fit(X, y, test_share=0.3).test_mse > 0
    assert y.flags.writeable and X.flags.writeable


@pytest.mark.parametrize("data", [HARD_IRIS, IRIS])
def test_probabilities_have_scikit_learns_shape(data):
    ours, theirs = playground.fit(*data, algorithm="lda"), LinearDiscriminantAnalysis().fit(*data)
    assert ours.predict_proba(data[0]) == pytest.approx(theirs.predict_proba(data[0]), abs=0.01)
    assert ours.decision_function(data[0]).shape == theirs.decision_function(data[0]).shape


def test_the_threshold_moves_predictions_and_counts_but_no_weight():
    X, y = HARD_IRIS
    plain, moved = playground.fit(X, y), playground.fit(X, y, threshold=0.1)
    chance = plain.predict_proba(X)[:, 1]
    said = moved.classes[(chance > 0.1).astype(int)]
    assert np.array_equal(moved.coef, plain.coef) and np.array_equal(moved.predict(X), said)
    assert np.array_equal(moved.confusion, confusion_matrix(y, said))
    assert moved.errors == np.count_nonzero(said != y) > plain.errors
    assert moved.auc == pytest.approx(roc_auc_score(y, chance))


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        ([0, 1, 2], {"threshold": 0.2}, "two classes"),
        ([0, 1, 1], {"threshold": 2}, "between 0 and 1"),
        ([0, 1, 1], {"task": "ranking"}, "no task ranking"),
        (["a", "b", "c"], {"task": "regression"}, "y must hold real numbers"),
        ([0, 1, np.inf], {"task": "regression"}, "too large"),
        ([0, 1, 2], {"task": "regression", "algorithm": "svm"}, "regression"),
        ([0, 1, 2], {"task": "regression", "class_weight": {1: 2}}, "no classes"),
    ],
)
def test_options_that_do_not_suit_y_are_refused(y, options, words):
    with pytest.raises(ValueError, match=words):
        playground.fit([0, 1, 2], y, **options)


def test_a_model_without_probabilities_says_so():
    with pytest.raises(ValueError, match="no probabilities"):
        playground.fit([0, 1], [0, 1], algorithm="svm").predict_proba([0])


def test_the_window_opens_on_a_number(monkeypatch):
    scenes = []
    monkeypatch.setitem(sys.modules, "playground.ui.app", SimpleNamespace(run=scenes.append))
    playground.show(Frame(size=SIZES, side=SIDES), PRICES, task="regression")
    playground.show(task="regression")
    assert [s.experiment.models[0].algorithm for s in scenes] == ["least-squares"] * 2
    assert scenes[0].experiment.dataset.table.names == ("size", "side", "y")
