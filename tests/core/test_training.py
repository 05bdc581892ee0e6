"""What holds for every row of the algorithm table, and the driver's own duties."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_value
from playground.core.task import finish
from playground.core.training import driver
from playground.core.training.driver import final, fit, train
from tests.core.problems import (
    EVERY_MODEL,
    HARD_IRIS,
    IRIS,
    PENALIZED,
    SEPARATE,
    WITH_A_LOSS,
    XOR,
    clouds,
    name_of,
    problem_of,
)

X, Y = clouds(18, classes=3)
DEGENERATE = {
    "two points": ([[0, 0], [1, 2]], [0, 1]),
    "one feature": ([1, 2, 3, 4], [0, 1, 0, 1]),
    "all points identical": (np.full((7, 2), 0.1), [0, 1, 2, 0, 1, 2, 0]),
    "coinciding points": ([[0, 0], [1, 1], [1, 1], [2, 2]], [0, 0, 1, 1]),
    "xor": XOR,
    "duplicate and constant columns": (np.c_[X, X[:, 0], np.full(18, 0.3)], Y),
    "more features than rows": clouds(5, 12),
    "tiny": (X * 1e-12, Y),
    "huge": (X * 1e12, Y),
    "at the limits of a float": (X * [1e-300, 1e49], Y),
    "far from the origin": (X + 1e9, Y),
    "an outlier": (np.r_[X, [[1e9, -1e9]]], [*Y, 0]),
}


def wrong(weights, X, y):
    score = X @ weights[:, :-1].T + weights[:, -1]
    return np.count_nonzero((score[:, 0] > 0 if len(weights) == 1 else score.argmax(axis=1)) != y)


@pytest.mark.parametrize("model", EVERY_MODEL, ids=name_of)
def test_degenerate_data_gives_a_finite_run_and_the_automatic_solver_finishes(model):
    exact = model.solver == "auto" and model.algorithm != "perceptron"
    for name, data in DEGENERATE.items():
        problem = problem_of(*data)
        for standardize in (False, True):
            settings = replace(model, standardize=standardize, max_steps=500 if exact else 5)
            run = fit(problem, replace(settings, full_steps=standardize))
            for step in run.steps:
                assert step.weights.shape == (len(problem.positives), problem.dimension + 1)
                assert np.isfinite(step.weights).all(), name
                assert (step.objective is not None) == model.spec.has_objective
                assert np.isfinite(step.objective or 0), name
            assert not exact or run.outcome.ending not in ("step-limit", "stalled", "diverged"), (
                name
            )


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("model", EVERY_MODEL, ids=name_of)
def test_every_step_reports_what_its_weights_give(model, standardize):
    problem = problem_of(*clouds(45, 3, classes=3, apart=3), test_share=0.3)
    model = replace(model, standardize=standardize, max_steps=60)
    steps = fit(problem, model).steps
    for step in steps:
        assert step.errors == wrong(step.weights, problem.train.X, problem.train.y)
        assert step.test_errors == wrong(step.weights, problem.test.X, problem.test.y)
        assert step.objective == pytest.approx(objective_value(problem, model, step.weights))
    assert all(a.passes <= b.passes for a, b in pairwise(steps))
    again = fit(problem, model).steps
    assert np.array_equal([s.weights for s in steps], [s.weights for s in again])


@pytest.mark.parametrize(
    "model", [m for m in EVERY_MODEL if "start" in m.active_settings], ids=name_of
)
def test_the_first_step_is_exactly_the_given_start(model):
    start = (0.1, -0.7, 1e-3)
    model = replace(model, start=start, standardize=True, max_steps=1)
    assert fit(problem_of(X + 17.3, Y), model).steps[0].weights.tolist() == [list(start)] * 3


@pytest.mark.parametrize("model", WITH_A_LOSS, ids=name_of)
def test_an_automatic_run_is_worth_watching(model):
    steps = fit(problem_of(HARD_IRIS[0][:, 2:], HARD_IRIS[1]), replace(model, alpha=0.01)).steps
    assert 20 <= len(steps) - 1 <= 150
    assert steps[0].errors > 50
    falls = [b.objective <= a.objective * (1 + 1e-9) for a, b in pairwise(steps)]
    assert np.mean(falls) > 0.85
    angles = np.unwrap([np.arctan2(*step.weights[0, :2]) for step in steps])
    assert np.count_nonzero(np.abs(np.diff(angles)) > np.radians(0.5)) >= 8


def test_a_start_may_be_whole_numbers():
    assert fit(problem_of(*SEPARATE), Model(start=(-1, 1, 0))).outcome.ending == "converged"


def test_the_seed_changes_the_path_and_not_the_end():
    first, second = (fit(problem_of(*HARD_IRIS), Model(), seed).steps for seed in (0, 1))
    assert not np.allclose(first[0].weights, second[0].weights)
    assert first[-1].weights == pytest.approx(second[-1].weights, rel=1e-9)


@pytest.mark.parametrize("model", [m for m in EVERY_MODEL if m.solver == "auto"], ids=name_of)
def test_the_final_step_is_where_the_whole_run_ends(model):
    problem, model = problem_of(*clouds(classes=3)), replace(model, max_steps=200)
    run, (step, outcome) = fit(problem, model), finish(final(problem, model))
    assert outcome == run.outcome
    assert step.weights == pytest.approx(run.steps[-1].weights, abs=1e-7)


@pytest.mark.parametrize("strength", [1e-4, 1, 1e4])
@pytest.mark.parametrize("model", [*WITH_A_LOSS, Model("lda", "none")], ids=name_of)
def test_xor_gives_exactly_zero(model, strength):
    model = replace(model, C=strength, alpha=strength)
    for points in (XOR[0], XOR[0] * [0.3, 0.7] + 0.1):
        problem = problem_of(points, XOR[1])
        assert not fit(problem, model).steps[-1].weights.any()
        assert not finish(final(problem, model))[0].weights.any()


def test_gradient_descent_also_ends_without_a_line_on_xor():
    run = fit(problem_of(*XOR), Model(solver="gd"))
    assert run.outcome.ending == "converged"
    assert not run.steps[-1].weights.any()


def test_an_svm_that_gives_up_on_a_surrounded_class_has_no_direction():
    ring = [[np.cos(a), np.sin(a)] for a in np.arange(9.0)]
    problem = problem_of([*ring, [0.1, 0], [0, 0.2]], [0] * 9 + [1, 1])
    assert fit(problem, Model("svm")).steps[-1].weights.tolist() == [[0, 0, -1]]
    assert finish(final(problem, Model("svm")))[0].weights.tolist() == [[0, 0, -1]]


@pytest.mark.parametrize("model", [m for m in PENALIZED if m.penalty == "l2"], ids=name_of)
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_small_weights_that_matter_are_kept(model, scale):
    assert fit(problem_of(SEPARATE[0] * scale, SEPARATE[1]), model).steps[-1].errors == 0


@pytest.mark.parametrize("model", EVERY_MODEL, ids=name_of)
def test_standardizing_equals_training_on_standardized_points(model):
    X, y = clouds(30, apart=4)
    X = X * [1000, 0.01] + [5, 300]
    model = replace(model, max_steps=100, start="zero")
    ours = fit(problem_of(X, y), replace(model, standardize=True)).steps[-1].weights[0]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    theirs = fit(problem_of(Z, y), model).steps[-1].weights[0]
    assert X @ ours[:-1] + ours[-1] == pytest.approx(Z @ theirs[:-1] + theirs[-1], abs=1e-5)


@pytest.mark.parametrize("model", EVERY_MODEL, ids=name_of)
def test_a_standardized_constant_feature_has_weight_zero(model):
    problem = problem_of(np.c_[SEPARATE[0], np.full(8, 0.1)], SEPARATE[1])
    run = fit(problem, replace(model, standardize=True, max_steps=50))
    assert run.steps[-1].weights[0, 2] == 0


def test_a_run_that_ends_on_its_last_allowed_step_has_converged():
    problem = problem_of(*HARD_IRIS)
    needed = len(fit(problem, Model()).steps) - 1
    assert fit(problem, Model(max_steps=needed)).outcome.ending == "converged"
    cut = fit(problem, Model(max_steps=needed - 1))
    assert (cut.outcome.ending, len(cut.steps)) == ("step-limit", needed)


@pytest.mark.parametrize(
    ("model", "ending", "classes"),
    [
        (Model(), "converged", (0, 1, 2)),
        (Model(penalty="none"), "no-optimum", (0,)),
        (Model(penalty="none", solver="gd", max_steps=9), "no-optimum", (0,)),
        (Model(penalty="none", multiclass="softmax"), "no-optimum", ()),
        (Model("perceptron", "none", max_steps=99), "step-limit", (1, 2)),
        (Model("max-margin"), "not-separable", (1, 2)),
    ],
)
def test_the_gravest_ending_wins_and_names_its_classes(model, ending, classes):
    outcome = fit(problem_of(*IRIS), model).outcome
    assert (outcome.ending, outcome.classes) == (ending, classes)


@pytest.mark.parametrize("solver", ["gd", "sgd", "sag"])
@pytest.mark.parametrize("scale", [1, 1e49])
def test_too_large_a_rate_diverges_and_stays_finite(solver, scale):
    model = Model("least-squares", solver=solver, rate=1e12 if scale > 1 else 2, start=(1e50, 1, 0))
    run = fit(problem_of(SEPARATE[0] * scale, SEPARATE[1]), model)
    assert run.outcome.ending == "diverged"
    assert all(np.isfinite([*s.weights[0], s.objective]).all() for s in run.steps)


def test_thirty_two_classes_train():
    problem = problem_of(*clouds(320, classes=32, apart=20))
    for model in (Model(multiclass="softmax"), Model("svm"), Model("lda", "none")):
        step, outcome = finish(final(problem, model))
        assert (step.weights.shape, outcome.ending) == ((32, 3), "converged")


def test_one_class_is_refused_before_any_step():
    with pytest.raises(BadInput, match="two classes"):
        next(train(problem_of([1, 2], [0, 0]), Model()))


def test_a_run_stops_before_its_steps_fill_the_memory(monkeypatch):
    monkeypatch.setattr(driver, "MAX_RUN_VALUES", 30)
    run = fit(problem_of(*XOR), Model("perceptron", "none"))
    assert (len(run.steps), run.outcome.ending) == (11, "step-limit")
