import math

import numpy as np
import pytest

from playground.core.data.features import Features
from playground.core.data.problem import Selection, prepare
from playground.core.data.target import TargetKind
from playground.core.decision import Thresholds
from playground.core.models.model import Model
from playground.files.predicted_columns import Predictor
from tests.datasets import dataset_of

LOGISTIC = Model().switched_to("logistic")


def columns_of(dataset, features, weights, model=LOGISTIC, **more):
    problem = prepare(Selection(dataset, features))
    predictor = Predictor(problem, model, np.array(weights, dtype=float), **more)
    return {column.name: column for column in predictor.of_rows(np.arange(len(dataset)))}


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def voyage():
    return dataset_of(
        "lived",
        age=[1, 2, None, 3, 0.5],
        port=["C", "S", "S", "Q", "S"],
        lived=["No", "Yes", "No", None, None],
    )


def test_a_row_without_a_prediction_keeps_its_place():
    found = columns_of(voyage(), Features((0, 1)), [[1, 2, -3]])
    assert list(found) == ["score", "P(Yes)", "prediction"]
    assert texts(found["score"]) == ["-2", "1", "", "", "-0.5"]
    assert texts(found["prediction"]) == ["No", "Yes", "", "", "No"]
    assert found["P(Yes)"].cells[1] == pytest.approx(1 / (1 + math.exp(-1)))


def test_a_missing_value_is_filled_as_in_training():
    found = columns_of(voyage(), Features((0, 1), fill=True), [[1, 2, -3]])
    assert found["score"].text(2) == "0.5"


def test_the_prediction_follows_the_threshold():
    decision = Thresholds(probability=0.3).decision(has_probability=True)
    found = columns_of(voyage(), Features((0, 1)), [[1, 2, -3]], decision=decision)
    assert texts(found["prediction"]) == ["No", "Yes", "", "", "Yes"]


def test_each_of_several_classes_has_a_score_and_only_some_models_a_probability():
    dataset, weights = dataset_of("y", x=[-2, 0, 2], y=list("abc")), [[-1, 0], [0, 1], [1, 0]]
    found = columns_of(dataset, Features((0,)), weights, model=None)
    assert list(found) == ["score(a)", "score(b)", "score(c)", "prediction"]
    assert texts(found["prediction"]) == ["a", "b", "c"]
    found = columns_of(dataset, Features((0,)), weights)
    assert sum(found[f"P({name})"].cells for name in "abc") == pytest.approx(1)


def test_a_number_has_a_prediction_and_a_residual():
    dataset = dataset_of("y", TargetKind.NUMBER, y=[4, None, 1], x=[1, 2, None])
    found = columns_of(dataset, Features((1,)), [[2, 1]], model=None)
    assert {name: texts(column) for name, column in found.items()} == {
        "prediction": ["3", "5", ""],
        "residual": ["1", "", ""],
    }
