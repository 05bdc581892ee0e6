from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Lasso, Perceptron, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

from playground.core.geometry.landscape import Slice, summarize
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.models.options import with_options
from playground.core.task import finish
from playground.core.training.driver import final, fit
from playground.core.training.sweep import assign_folds, sweep
from tests.core.problems import (
    EVERY_MODEL,
    PENALIZED,
    SEPARATE,
    WITH_A_LOSS,
    clouds,
    name_of,
    optimum,
    problem_of,
)
from tests.oracle import logistic_regression

TYPED = (("c0", 2.0), ("c1", 5.0))


def uneven(rows=120, classes=2, features=2):
    X, y = clouds(rows, features, classes, apart=0.7)
    kept = (y != 1) | (np.arange(rows) % (4 * classes) == 1)
    return X[kept], y[kept]


def repeated(X, y):
    times = np.array([2, 5, 1])[y]
    return np.repeat(X, times, axis=0), np.repeat(y, times)


def row_of(estimator):
    return np.column_stack([np.atleast_2d(estimator.coef_), np.ravel(estimator.intercept_)])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("rows", [120, 45_000])
@pytest.mark.parametrize("model", WITH_A_LOSS, ids=name_of)
def test_a_weight_of_five_is_five_copies_of_each_point(model, rows, classes):
    X, y = uneven(rows, classes)
    model = replace(model, alpha=0.02)
    ours = optimum(X, y, replace(model, class_weight=TYPED))
    copies = optimum(*repeated(X, y), model)
    assert ours.objective == pytest.approx(copies.objective, rel=1e-8)
    assert ours.weights[:, :-1] == pytest.approx(copies.weights[:, :-1], abs=1e-4)


@pytest.mark.parametrize("setting", ["balanced", TYPED])
def test_the_optima_are_those_of_scikit_learn_with_sample_weights(setting):
    X, y = uneven()
    s = compute_sample_weight(setting if setting == "balanced" else {0: 2, 1: 5}, y)
    for model, theirs in (
        (Model(C=3), logistic_regression(3, solver="newton-cholesky", tol=1e-12)),
        (Model("svm", C=0.3), SVC(kernel="linear", C=0.3, tol=1e-9)),
        (Model("least-squares", alpha=9), Ridge(9)),
        (Model("least-squares", "l1", alpha=0.1), Lasso(0.1, tol=1e-12)),
    ):
        ours = optimum(X, y, replace(model, class_weight=setting)).weights
        assert ours == pytest.approx(row_of(theirs.fit(X, 2 * y - 1, sample_weight=s)), abs=1e-5)


def test_softmax_too():
    X, y = uneven(150, 3)
    theirs = logistic_regression(1, solver="newton-cg", tol=1e-12, class_weight="balanced")
    ours = optimum(X, y, Model(multiclass="softmax", class_weight="balanced"))
    assert ours.weights == pytest.approx(row_of(theirs.fit(X, y)), abs=1e-6)


@pytest.mark.parametrize("model", [m for m in EVERY_MODEL if m.spec.loss], ids=name_of)
def test_every_solver_descends_the_weighted_objective(model):
    problem = problem_of(*uneven(60, 3))
    model = replace(model, class_weight=TYPED, alpha=0.05, max_steps=600)
    steps = fit(problem, model).steps
    for step in (steps[0], steps[5], steps[-1]):
        assert step.objective == pytest.approx(objective_value(problem, model, step.weights))
    best, _ = finish(final(problem, replace(model, solver="auto")))
    plain, _ = finish(final(problem, replace(model, solver="auto", class_weight=None)))
    assert best.objective * (1 - 1e-9) <= steps[-1].objective
    assert steps[-1].objective < objective_value(problem, model, plain.weights)


@pytest.mark.parametrize("model", PENALIZED, ids=name_of)
@pytest.mark.parametrize("weight", [1e-6, 1e6])
def test_one_weight_for_all_classes_is_another_c(model, weight):
    X, y = uneven()
    ours = optimum(X, y, replace(model, alpha=0.1, class_weight=(("c0", weight), ("c1", weight))))
    alpha = 0.1 if model.penalty == "l1" else 0.1 / weight
    same = optimum(X, y, replace(model, C=weight, alpha=alpha))
    assert ours.weights == pytest.approx(same.weights, rel=1e-6, abs=1e-9)


def test_the_perceptron_scales_its_update():
    X, y = uneven(40)
    model = Model("perceptron", "none", class_weight=TYPED, max_steps=300)
    steps = fit(problem_of(X, y), model).steps
    assert steps[1].weights[0] == pytest.approx(-2 * np.append(X[0], 1))
    after_three = [step for step in steps if step.passes <= 3][-1]
    theirs = Perceptron(shuffle=False, tol=None, max_iter=3)
    theirs.fit(X, y, sample_weight=np.array([2, 5])[y])
    assert after_three.weights == pytest.approx(row_of(theirs))


@pytest.mark.parametrize("classes", [2, 3])
def test_lda_scales_the_priors_and_leaves_the_covariance(classes):
    X, y = uneven(150, classes)
    plain = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    step = optimum(X, y, Model("lda", "none", class_weight="balanced"))
    expected, logs = row_of(plain), np.log(plain.priors_)
    expected[:, -1] -= logs[1] - logs[0] if classes == 2 else logs
    shared = 0 if classes == 2 else expected[0] - step.weights[0]
    assert step.weights + shared == pytest.approx(expected)


def test_names_that_the_problem_lacks_are_ignored_and_the_maximum_margin_has_no_weights():
    plain = optimum(*SEPARATE, Model()).weights
    assert np.array_equal(optimum(*SEPARATE, Model(class_weight=(("z", 9),))).weights, plain)
    hard = Model("max-margin", class_weight=TYPED)
    assert "class_weight" not in hard.active_settings
    assert hard.formula(2) == Model("max-margin").formula(2)
    with pytest.raises(BadInput, match="does not apply"):
        with_options(Model(), {"algorithm": "max-margin", "class_weight": "balanced"}, str)


def test_light_classes_on_separable_points_run_away_only_once_they_are_separated():
    model = Model(penalty="none", class_weight=(("c0", 1e-6), ("c1", 1e-6)))
    run = fit(problem_of(*SEPARATE), replace(model, full_steps=True))
    assert (run.outcome.ending, run.steps[-1].errors) == ("no-optimum", 0)


@pytest.mark.parametrize(
    "setting",
    ["even", (("a", 0),), (("a", -1),), (("a", float("nan")),), (("a", 1e7),), (("a", 1),) * 2],
)
def test_a_bad_weight_is_refused(setting):
    with pytest.raises(BadInput, match="weight"):
        Model(class_weight=setting)


@pytest.mark.parametrize(
    ("model", "formula"),
    [
        (Model("svm"), "minimize ½‖w‖² + C Σ s max(0, 1 − y f(x))"),
        (Model("least-squares", "l1"), "minimize Σ s (y − f(x))² / 2Σs + α‖w‖₁"),
        (Model(penalty="none", multiclass="softmax"), "minimize Σ −s log softmax(f(x))[y]"),
        (Model("perceptron", "none"), "if y f(x) ≤ 0:  w += rate s y x,  b += rate s y"),
    ],
)
def test_the_formula_shows_the_weights(model, formula):
    assert replace(model, class_weight="balanced").formula(3) == f"{formula},  s = class weight"


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("model", WITH_A_LOSS, ids=name_of)
def test_the_landscape_is_the_weighted_objective(model, quick):
    problem, model = problem_of(*uneven(60, 3)), replace(model, class_weight=TYPED)
    weights = np.random.default_rng(0).normal(size=(3, 3))
    cut = Slice(finish(summarize(problem)), model, weights.copy(), 1)
    surface = finish(cut.surface(((-3, 3), (-3, 3)), 1, quick))
    weights[1] = cut.row_at(surface.xs[4], surface.ys[9])
    assert surface.heights[9, 4] == pytest.approx(objective_value(problem, model, weights))


def test_a_sweep_balances_within_each_fold():
    X, y = uneven(170)
    result = finish(sweep(problem_of(X, y), Model(class_weight="balanced"), 3, [0.01, 5]))
    for entry in result.entries:
        theirs = logistic_regression(entry.value, class_weight="balanced", tol=1e-10)
        scores = cross_val_score(theirs, X, y, cv=PredefinedSplit(assign_folds(y, 5, 3)))
        assert entry.cv_accuracy == pytest.approx(scores.mean())
