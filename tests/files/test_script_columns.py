"""Scripts for tables with categories, missing values and test rows, and for a number."""

import numpy as np
import pytest

from playground.core.data.held_out import HeldOutWhere
from playground.core.data.target import TargetKind
from playground.core.models.model import Model
from tests.datasets import dataset_of
from tests.files.script_runs import assert_agreement, run_script

EXACT = Model("least-squares", "none")


def passengers(label="saved", ports=("C", "Q", "S"), gaps=False):
    random = np.random.default_rng(0)
    age, port = random.integers(1, 80, 60).tolist(), [ports[k % len(ports)] for k in range(60)]
    if gaps:
        age[3] = age[50] = port[7] = port[8] = port[55] = None
    return dataset_of(
        label,
        port=port,
        age=age,
        saved=random.choice(["no", "yes"], 60).tolist(),
        fare=random.normal(30, 9, 60).round(2).tolist(),
        year=[1911] * 45 + [1912] * 15,
        name=[f"Secret {k}" for k in range(60)],
        text=("name",),
    )


@pytest.mark.parametrize("lift", ["none", "poly2", "poly3"])
def test_a_category_keeps_its_values_and_gets_our_feature_names(lift):
    result = run_script(passengers(), Model(standardize=True), lift=lift)
    assert_agreement(result, 1e-6)
    assert result.names["FEATURES"][:3] == ["port = Q", "port = S", "age"]
    assert result.names["TRAINING"].startswith("C,68,")


def test_missing_values_stay_missing_in_the_data_and_are_filled_from_training_rows():
    where = HeldOutWhere(4, 1912)
    result = run_script(passengers(gaps=True), Model(), fill=True, test_where=where)
    assert_agreement(result, 1e-6)
    training, held = (result.names[name].splitlines() for name in ("TRAINING", "HELD_OUT"))
    assert (len(training), len(held)) == (45, 15)
    assert training[3].startswith("C,,") and held[10].startswith(",")
    assert "port = (missing)" in result.names["FEATURES"]


def test_only_what_is_in_use_goes_in():
    dataset = passengers(ports=("C", "S") * 29 + ("C", "Zanzibar"), gaps=True)
    result = run_script(dataset, Model(), test_where=HeldOutWhere(4, 1912))
    assert_agreement(result, 1e-6)
    assert not any(word in result.source for word in ("Secret", "fare", "1912", "Zanzibar"))
    assert "Imputer" not in result.source


def test_a_categorys_values_stay_text():
    ports = ('"""', '"', "a,b", "\\", "x\r\nraise SystemExit", " {y} ", "梨\u2028", "'''", "1.0")
    result = run_script(passengers(ports=ports), Model())
    assert_agreement(result, 1e-6)
    assert result.names["CATEGORIES"] == {"port": sorted(ports)}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("penalty", "estimator"), [("none", "LinearRegression"), ("l2", "Ridge"), ("l1", "Lasso")]
)
def test_a_number_is_fitted_by_the_matching_estimator(penalty, estimator, standardize):
    model = Model("least-squares", penalty, alpha=0.2, standardize=standardize)
    result = run_script(
        passengers("fare", gaps=True), model, features=(0, 1, 2), fill=True, test_share=0.3
    )
    assert_agreement(result, 1e-6)
    assert estimator in result.names and "held-out R²" in result.text


def test_the_rms_error_and_r_squared_are_those_worked_out_by_hand():
    # The line is y = 1.5x − 0.5, which misses by 0.5, −1 and 0.5.
    dataset = dataset_of("y", TargetKind.NUMBER, x=[0, 1, 2], y=[0, 0, 3])
    result = run_script(dataset, EXACT, features=(0,))
    assert result.errors == pytest.approx(np.array([[0.5**0.5] * 2, [0.75] * 2]))


def test_a_high_degree_on_large_values_is_matched():
    x = np.linspace(800, 4000, 30)
    dataset = dataset_of("y", x=x.tolist(), y=np.sin(x / 500).tolist())
    assert_agreement(run_script(dataset, EXACT, features=(0,), lift="poly6"), 1e-5)


@pytest.mark.parametrize(
    ("x", "y"), [([1], [2]), ([0.1, 0.1, 0.1], [1, 2, 4]), ([1, 2, 3], [0.1, 0.1, 0.1])]
)
def test_points_that_settle_no_slope_give_a_flat_line(x, y):
    result = run_script(dataset_of("y", TargetKind.NUMBER, x=x, y=y), EXACT, features=(0,))
    assert_agreement(result, 1e-7)
    assert result.theirs[0] == pytest.approx([0, np.mean(y)])
