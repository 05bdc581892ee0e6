import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.task import finish
from playground.core.training.sweep import assign_folds, sweep
from tests.core.problems import SEPARATE, clouds, optimum, problem_of
from tests.oracle import logistic_regression

VALUES = [3.0, 0.01, 100.0]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("algorithm", ["logistic", "least-squares"])
def test_cross_validation_matches_scikit_learn_on_the_same_folds(algorithm, standardize):
    X, y = clouds(83, 4, classes=3, apart=0.6)
    X = X**3 * [30, 1, 1, 0.1]  # Heavy tails, so that each fold has a scale of its own.
    scheme = "softmax" if algorithm == "logistic" else "ovr"
    model = Model(algorithm, multiclass=scheme, standardize=standardize)
    result = finish(sweep(problem_of(X, y), model, 7, VALUES))
    assert (result.folds, result.note) == (5, "")
    for entry, value in zip(result.entries, VALUES, strict=True):
        logistic = logistic_regression(C=value, solver="newton-cholesky", tol=1e-10)
        theirs = make_pipeline(
            StandardScaler() if standardize else None,
            logistic if algorithm == "logistic" else RidgeClassifier(value),
        )
        scores = cross_val_score(theirs, X, y, cv=PredefinedSplit(assign_folds(y, 5, 7)))
        assert (entry.value, entry.ending) == (value, "converged")
        assert entry.cv_accuracy == pytest.approx(scores.mean())
        assert entry.errors == np.count_nonzero(theirs.fit(X, y).predict(X) != y)


def test_folds_share_out_every_class_evenly_and_follow_the_seed():
    y = np.repeat([0, 1, 2], [23, 5, 11])
    folds = assign_folds(y, 5, 0)
    assert np.ptp(np.bincount(folds)) <= 1
    assert all(np.ptp(np.bincount(folds[y == k], minlength=5)) <= 1 for k in range(3))
    assert np.array_equal(folds, assign_folds(y, 5, 0))
    assert not np.array_equal(folds, assign_folds(y, 5, 1))


def test_the_best_of_equals_is_the_one_that_penalizes_most():
    problem = problem_of(*clouds(20, apart=30))
    assert finish(sweep(problem, Model(), values=VALUES)).best == 0.01
    assert finish(sweep(problem, Model("least-squares"), values=VALUES)).best == 100
    assert finish(sweep(problem, Model(penalty="l1"), values=[1e-6, 10, 1])).best == 1


def test_a_small_class_gets_fewer_folds_or_a_reason():
    few = finish(sweep(problem_of(*SEPARATE), Model(), values=[1]))
    assert few.folds == 4
    assert "only 4" in few.note
    none = finish(sweep(problem_of([1, 2, 3], [0, 0, 1]), Model(), values=[1]))
    assert (none.folds, none.best, none.entries[0].cv_accuracy) == (0, None, None)
    assert "c1" in none.note


def test_the_default_values_span_the_slider_and_progress_only_rises():
    task = sweep(problem_of(*SEPARATE), Model("svm"))
    shares = [share for share in task if share is not None]
    assert shares == sorted(shares)
    assert shares[0] == 0 and 0.9 < shares[-1] < 1
    entries = finish(sweep(problem_of([1, 2], [0, 1]), Model())).entries
    assert (entries[0].value, entries[-1].value) == (1e-4, 1e4)


def test_a_sweep_finds_the_optimum_whatever_optimizer_is_being_watched():
    watched = Model(solver="sgd", max_steps=1, rate=9)
    (entry,) = finish(sweep(problem_of(*SEPARATE), watched, values=[2])).entries
    assert entry.weights == pytest.approx(optimum(*SEPARATE, Model(C=2)).weights)


@pytest.mark.parametrize(
    ("model", "values", "cause"),
    [
        (Model("lda", "none"), None, "no C or alpha"),
        (Model(penalty="none"), None, "without a penalty"),
        (Model(), [1, -1], "positive"),
        (Model(), [float("nan")], "positive"),
        (Model(), [], "between 1 and"),
    ],
)
def test_what_cannot_be_swept_is_refused_at_once(model, values, cause):
    with pytest.raises(BadInput, match=cause):
        next(sweep(problem_of(*SEPARATE), model, values=values))
