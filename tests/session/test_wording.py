import numpy as np
import pytest

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scoring import scores
from playground.core.training.driver import fit
from playground.files.builtin import BUILT_IN
from playground.session.text import formatting, typed_numbers


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (4.0, "4"),
        (-17.548, "−17.55"),
        (0.00416, "0.0042"),
        (2e-12, "2e−12"),
        (1e12, "1e12"),
    ],
)
def test_numbers_are_short_and_a_small_one_is_never_shown_as_zero(value, text):
    assert formatting.number(value) == text


def test_a_long_sum_drops_its_zeros_first():
    weights, factors = np.array([0, -2.0, 0, 0.5, -1]), [" a", " b", " c", " d"]
    assert formatting.weighted_sum(weights, factors) == "0 a − 2 b + 0 c + 0.5 d − 1"
    assert formatting.weighted_sum(weights, factors, most=2) == "−2 b + 0.5 d − 1"
    assert formatting.weighted_sum(weights, factors, most=1) == "−2 b + … − 1"


def test_far_from_the_origin_the_printed_weights_still_give_the_same_line():
    dataset = Dataset.of("far", ["x"], "ab", [1e6, 1e6 + 2], [0, 1])
    digits = formatting.weight_digits(
        prepare(Experiment(dataset, Features((0,))).selection), np.array([[1 / 3, -1e6]])
    )
    w, b = (float(formatting.number(v, digits)) for v in (1 / 3, (1e6 + 1) / 3))
    assert b / w == pytest.approx(1e6 + 1, abs=0.05)


def test_the_printed_equations_of_penguins_give_their_scores_by_hand():
    problem = prepare(Experiment(BUILT_IN["penguins"].load(), Features((0, 1, 2, 3))).selection)
    weights = fit(problem, Model(standardize=True)).steps[-1].weights
    digits = formatting.weight_digits(problem, weights)
    printed = [
        [typed_numbers.parse_number(formatting.number(w, digits)) for w in row] for row in weights
    ]
    is_own_line = scores(np.array(printed), problem.train.X)
    assert np.abs(is_own_line - scores(weights, problem.train.X)).max() < 0.05


def test_a_column_that_is_called_x2_stays_x2_on_any_axis():
    dataset = Dataset.of("t", ["x1", "x₂", "mass"], "ab", np.eye(3), [0, 1, 1])
    swapped = prepare(Experiment(dataset, Features((1, 0), "poly2")).selection)
    assert swapped.features.symbols == ["x₂", "x₁", "x₂²", "x₂x₁", "x₁²"]
    mixed = prepare(Experiment(dataset, Features((2, 0))).selection)
    assert [formatting.feature_title(mixed, j) for j in (0, 1)] == ["x₂  mass", "x₁"]


@pytest.mark.parametrize(
    ("text", "value"), [("0,5", 0.5), (" 1e-3", 1e-3), ("−2", -2), ("0,001", 1e-3)]
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert typed_numbers.parse_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "1,000"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(BadInput):
        typed_numbers.parse_number(text)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("0,5; 2; 1", (0.5, 2, 1)),
        ("0,5;2;−1,25", (0.5, 2, -1.25)),
        ("0,5 2 1,5e3", (0.5, 2, 1500)),
        ("(0,5, 2, 1)", (0.5, 2, 1)),
        ("(2, 1; 0)", (2, 1, 0)),
        ("2 , 1 , 0,", (2, 1, 0)),
        ("0.5,-1,0", (0.5, -1, 0)),
        ("", ()),
    ],
)
def test_weights_are_read_with_either_decimal_sign(text, weights):
    assert typed_numbers.parse_weights(text) == weights


@pytest.mark.parametrize("text", ["1,2,3; 4", "1.000,5; 2", "1,250; 2", "2 ,1 ,0"])
def test_doubtful_commas_among_weights_are_named(text):
    with pytest.raises(BadInput, match="comma"):
        typed_numbers.parse_weights(text)
