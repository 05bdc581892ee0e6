import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.sweep import assign_folds, sweep
from playground.core.training.sweep_values import default_values
from tests.core.problems import number_problem, slope_with_noise

RIDGE, LASSO = Model("least-squares"), Model("least-squares", "l1")


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_error_is_that_of_scikit_learn_with_each_fold_filled_by_itself(penalty, standardize):
    X, y = slope_with_noise(43, 3)
    X[::4, 1] = np.nan
    model = Model("least-squares", penalty, standardize=standardize)
    result = finish(sweep(number_problem(X, y, fill=True), model, 7, [0.01, 0.5, 90]))
    folds = PredefinedSplit(assign_folds(np.zeros(len(y), dtype=int), 5, 7))
    for entry in result.entries:
        theirs = make_pipeline(
            SimpleImputer(),
            StandardScaler() if standardize else None,
            Ridge(entry.value) if penalty == "l2" else Lasso(entry.value, tol=1e-12),
        )
        scores = cross_val_score(theirs, X, y, cv=folds, scoring="neg_mean_squared_error")
        assert (entry.cv_mse, entry.cv_accuracy) == (pytest.approx(-scores.mean()), None)
        assert entry.mse == pytest.approx(np.mean((theirs.fit(X, y).predict(X) - y) ** 2))
    assert result.best == min(result.entries, key=lambda entry: entry.cv_mse).value


@pytest.mark.parametrize("standardize", [False, True])
def test_on_diabetes_the_lasso_zeroes_the_weights_one_by_one(standardize):
    problem = number_problem(*load_diabetes(return_X_y=True, scaled=False))
    entries = finish(sweep(problem, Model("least-squares", "l1", standardize=standardize))).entries
    counts = [np.count_nonzero(entry.weights[0, :-1]) for entry in entries]
    assert (counts[0], counts[-2], counts[-1]) == (10, 1, 0)
    assert set(counts) == set(range(11))


@pytest.mark.parametrize("rows", [30, 30_000])
@pytest.mark.parametrize("model", [RIDGE, LASSO])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e2, 1e6), (1e-2, 1e-4)])
def test_the_values_run_from_no_effect_to_no_slope_in_any_units(x_unit, y_unit, model, rows):
    X, y = slope_with_noise(rows)
    problem = number_problem(X * x_unit, y * y_unit)
    values = default_values(problem, model)
    assert list(values) == sorted(set(values)) and 20 < len(values) <= 100
    first, last = finish(sweep(problem, model, values=[values[0], values[-1]])).entries
    plain = Ridge(0).fit(X, y).coef_ * y_unit / x_unit
    assert first.weights[0, :-1] == pytest.approx(plain, rel=0.02)
    assert np.abs(last.weights[0, :-1] / plain).max() < 0.03


def test_few_points_get_fewer_folds_and_equal_errors_the_largest_alpha():
    three = finish(sweep(number_problem([1, 2, 3], [1, 5, 2]), LASSO, values=[1e3, 1e5, 1e4]))
    assert (three.folds, three.best) == (3, 1e5)
    assert three.note == "3 folds, since y has only 3 training points."
    one = finish(sweep(number_problem([1], [2]), RIDGE))
    assert (one.folds, one.best, one.entries[0].cv_mse) == (0, None, None)


@pytest.mark.parametrize("model", [RIDGE, LASSO])
@pytest.mark.parametrize("unit", [1e-45, 1e45])
def test_the_values_stay_within_what_can_be_typed(unit, model):
    X, y = slope_with_noise()
    values = default_values(number_problem(X * unit, y * unit), model)
    assert 1e-12 <= values[0] < values[-1] <= 1e12
