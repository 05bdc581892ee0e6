import io
import sys

import numpy as np
import pytest
import sklearn
from sklearn import discriminant_analysis, linear_model
from sklearn.datasets import load_iris

from playground.core.data.dataset import Dataset
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.algorithms import ALGORITHMS
from playground.core.models.model import Model
from playground.core.task import finish
from playground.files.scripts.script import sklearn_script
from tests.datasets import values_of
from tests.files.script_runs import assert_agreement, run_script

MODELS = [
    (spec.id, penalty, multiclass)
    for spec in ALGORITHMS.values()
    for penalty in spec.penalties
    for multiclass in ("ovr", "softmax")[: 1 + bool(spec.has_softmax)]
]


def clouds(classes, apart):
    """Clouds at the corners of a triangle, away from the origin and in unlike units."""
    labels = np.arange(90) % classes
    corners = np.array([(0, 0), (2, 0), (1, 1.7)]) * (6 if apart else 0.7)
    points = corners[labels] + np.random.default_rng(0).normal(size=(90, 2))
    points = np.round(points * (1, 3) + (2, -5), 3)
    return Dataset.of("Clouds", ("x", "y"), "ABC"[:classes], points, labels)


def with_constant(dataset):
    """With a column between its two that is constant up to rounding."""
    values = (0.3, 0.1 + 0.2)
    table = np.insert(values_of(dataset), 1, np.resize(values, len(dataset)), axis=1)
    return Dataset.of(
        "Constant", "xcy", [c.name for c in dataset.target.classes], table, dataset.target.y
    )


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("algorithm", "penalty", "multiclass"), MODELS)
def test_scikit_learn_finds_our_weights(algorithm, penalty, multiclass, classes, standardize):
    model = Model(algorithm, penalty, 0.7, 0.05, multiclass, standardize=standardize)
    result = run_script(clouds(classes, apart=algorithm in ("perceptron", "max-margin")), model)
    if model.is_softmax(classes):
        result.theirs[:, -1] += np.mean(result.ours[:, -1] - result.theirs[:, -1])
    assert_agreement(result)


@pytest.mark.parametrize("lift", ["product", "radius", "poly2", "poly4"])
def test_the_script_lifts_the_features_itself(lift):
    result = run_script(clouds(2, apart=False), Model(standardize=True), lift=lift)
    assert_agreement(result, 1e-6)
    assert result.names["TRAINING"].split()[0].count(",") == 2


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {"max_steps": 1},
        {"max_steps": 150, "rate": 0.3},
        {"max_steps": 150, "shuffle": True},
        {"max_steps": 150, "start": "random", "standardize": True},
        {"max_steps": 150, "start": (1.0, -2.0, 0.5), "shuffle": True},
    ],
)
def test_a_perceptron_that_was_cut_short_is_repeated_update_for_update(classes, settings):
    model = Model("perceptron", "none", **settings)
    assert_agreement(run_script(clouds(classes, apart=False), model, seed=5), 1e-7)


def test_held_out_rows_come_along_and_are_not_trained_on():
    result = run_script(clouds(3, apart=False), Model(), test_share=0.3)
    assert_agreement(result, 1e-6)
    training, held = (result.names[name].splitlines() for name in ("TRAINING", "HELD_OUT"))
    assert len({*training, *held}) == 90 and 24 <= len(held) <= 30
    assert "held-out errors" in result.text


def test_the_data_reads_back_to_the_last_digit():
    values = np.random.default_rng(1).normal(size=(9, 1)) * 1e-7
    dataset = Dataset.of("Small", ("x",), "AB", values, np.arange(9) % 2)
    result = run_script(dataset, Model("least-squares", "none"), features=(0,))
    assert [float(line.split(",")[0]) for line in result.names["TRAINING"].split()] == [
        *values.flat
    ]
    assert_agreement(result, 1e-6)


def test_the_selected_model_is_the_one_exported():
    result = run_script(clouds(2, apart=False), Model("lda", "none"), selected=1)
    assert "LinearDiscriminantAnalysis" in result.names
    assert_agreement(result, 1e-6)


def test_a_gradient_method_that_converged_agrees_to_a_few_digits():
    result = run_script(clouds(2, apart=False), Model(solver="gd", standardize=True))
    assert "a few digits" in result.about
    assert_agreement(result)


@pytest.mark.parametrize(
    ("apart", "model", "reason"),
    [
        (False, Model(max_steps=2), "step limit"),
        (False, Model("least-squares", solver="gd", rate=10), "diverged"),
        (True, Model(penalty="none"), "no optimum"),
        (False, Model("max-margin"), "not separable"),
    ],
)
def test_the_script_says_why_the_weights_will_differ(apart, model, reason):
    about = run_script(clouds(2, apart), model).about
    assert reason in about and "will differ" in about and "should agree" not in about


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_point_of_each_class_is_enough(algorithm):
    dataset = Dataset.of("Two", "xy", "AB", [(0, 1), (2, 3)], [0, 1])
    assert run_script(dataset, Model().switched_to(algorithm)).errors[0, 1] == 0


def test_a_complaint_from_scikit_learn_is_printed_and_not_raised():
    iris = load_iris()
    values = np.column_stack([iris.data[50:, 0], iris.data[50:, 0]])
    dataset = Dataset.of("Twice", "xy", "AB", values, iris.target[50:] - 1)
    assert "scikit-learn remarks:" in run_script(dataset, Model(penalty="none")).about


def test_names_stay_plain_text():
    classes, columns = ['"""', "<b>x</b>", "a\nraise SystemExit"], ["=1+1 {b}", "'''\\"]
    points = clouds(3, apart=False)
    result = run_script(
        Dataset.of('"""', columns, classes, values_of(points), points.target.y), Model()
    )
    assert result.names["CLASSES"] == classes and result.names["FEATURES"] == columns
    assert all(f"{label}: {name}\n" in result.text for label in classes for name in columns)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("algorithm", ["least-squares", "logistic", "lda"])
def test_a_constant_column_gets_no_weight_on_either_side(algorithm, standardize):
    model = Model(algorithm, "none", standardize=standardize)
    result = run_script(with_constant(clouds(2, apart=False)), model, features=(0, 1, 2))
    assert result.theirs[0, 1] == result.ours[0, 1] == 0
    assert_agreement(result, 1e-6)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", None])
def test_any_output_can_take_the_names(monkeypatch, encoding):
    points = clouds(2, apart=False)
    dataset = Dataset.of("t", ("x₁", "größe"), ("猫", "B"), values_of(points), points.target.y)
    script = finish(sklearn_script(Experiment(dataset)))
    # A notebook's output is no file, and cannot be reconfigured.
    output = io.TextIOWrapper(io.BytesIO(), encoding) if encoding else io.StringIO()
    monkeypatch.setattr(sys, "stdout", output)
    exec(script, {"__name__": "__main__"})
    output.seek(0)
    text = output.read()
    assert ("B: x\\u2081" if encoding else "B: x₁") in text and "training errors" in text
    assert ("größe" in text) == (encoding != "ascii")


class Asked(Exception):
    """Carries the arguments that a script gave its estimator."""


@pytest.mark.parametrize(
    ("version", "model", "expected"),
    [
        # Before 1.8, l1_ratio is ignored without penalty="elasticnet", and the fit is L2.
        ("1.6.1", Model(penalty="l1", multiclass="ovr"), {"penalty": "l1", "l1_ratio": None}),
        ("1.7.2", Model(penalty="l1", multiclass="softmax"), {"penalty": "l1", "solver": "saga"}),
        ("1.8.0", Model(penalty="l1"), {"penalty": None, "l1_ratio": 1, "C": 1}),
        ("1.10.0rc1", Model(penalty="l1", C=4), {"alpha": 0.25, "l1_ratio": 1, "C": None}),
        # Before 1.6, newton-cholesky has no softmax.
        ("1.3.2", Model(multiclass="softmax"), {"solver": "newton-cg"}),
        ("1.6.1", Model("least-squares", "none"), {"tol": None}),
        ("1.9.1", Model("least-squares", "none"), {"tol": 1e-14}),
    ],
)
def test_each_release_is_asked_in_its_own_words(monkeypatch, version, model, expected):
    def estimator(**options):
        raise Asked(options)

    monkeypatch.setattr(sklearn, "__version__", version)
    monkeypatch.setattr(linear_model, "LogisticRegression", estimator)
    monkeypatch.setattr(linear_model, "LinearRegression", estimator)
    with pytest.raises(Asked) as asked:
        run_script(clouds(3, apart=False), model)
    assert {name: asked.value.args[0].get(name) for name in expected} == expected


@pytest.mark.parametrize(("version", "classes"), [("1.6.1", 2), ("1.6.1", 3), ("1.9.0", 2)])
def test_lda_agrees_with_releases_that_divide_by_rows_minus_classes(monkeypatch, version, classes):
    class Unbiased:
        def __init__(self, tol):
            pass

        def fit(self, X, y):
            means = np.array([X[y == k].mean(axis=0) for k in range(classes)])
            covariance = (X - means[y]).T @ (X - means[y]) / (len(y) - classes)
            self.priors_ = np.bincount(y) / len(y)
            w = np.linalg.solve(covariance, means.T).T
            b = np.log(self.priors_) - (w * means).sum(axis=1) / 2
            self.coef_, self.intercept_ = (w[1:] - w[0], b[1:] - b[0]) if classes == 2 else (w, b)
            return self

    monkeypatch.setattr(sklearn, "__version__", version)
    monkeypatch.setattr(discriminant_analysis, "LinearDiscriminantAnalysis", Unbiased)
    uneven = clouds(classes, apart=False).remove(range(0, 60, classes))
    assert_agreement(run_script(uneven, Model("lda", "none")), 1e-6)


@pytest.mark.parametrize("algorithm", ["perceptron", "lda"])
def test_a_lifted_feature_may_be_constant_up_to_rounding(algorithm):
    angles = np.arange(20) * 0.31
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    dataset = Dataset.of("Circle", "xy", "AB", circle, angles > 2)
    model = Model(algorithm, "none", standardize=True)
    assert_agreement(run_script(dataset, model, lift="radius"), 1e-6)


@pytest.mark.parametrize("rate", [1.0, 0.1])
def test_a_perceptron_that_meets_ties_is_repeated(rate):
    model = Model("perceptron", "none", rate=rate)
    nand = Dataset.of("NAND", "xy", "AB", [(0, 0), (0, 1), (1, 0), (1, 1)], [1, 1, 1, 0])
    result = run_script(nand, model)
    assert result.theirs[0] == pytest.approx(rate * np.array([-3, -2, 4]))
    iris = load_iris()
    petals = Dataset.of("Petals", "xy", "ABC", iris.data[:, 2:], iris.target)
    assert_agreement(run_script(petals, model), 1e-7)


def test_a_script_needs_two_classes():
    with pytest.raises(BadInput, match="two classes"):
        finish(sklearn_script(Experiment()))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("weight", ["balanced", (("A", 0.3), ("B", 4.0))])
@pytest.mark.parametrize(("algorithm", "penalty", "multiclass"), MODELS)
def test_class_weights_reach_every_estimator(algorithm, penalty, multiclass, weight, classes):
    model = Model(algorithm, penalty, 0.7, 0.05, multiclass, class_weight=weight)
    dataset = clouds(classes, apart=algorithm in ("perceptron", "max-margin"))
    result = run_script(dataset.remove(range(0, 60, classes)), model)
    if model.is_softmax(classes):
        result.theirs[:, -1] += np.mean(result.ours[:, -1] - result.theirs[:, -1])
    assert_agreement(result)


def test_a_weighted_perceptron_that_was_cut_short_is_repeated():
    model = Model("perceptron", "none", max_steps=90, shuffle=True, class_weight=(("B", 2.5),))
    assert_agreement(run_script(clouds(3, apart=False), model), 1e-7)


@pytest.mark.parametrize(
    ("algorithm", "thresholds"), [("lda", Thresholds(0.03)), ("svm", Thresholds(score=-2))]
)
def test_both_sides_count_errors_at_the_threshold(algorithm, thresholds):
    dataset, model = clouds(2, apart=False), Model().switched_to(algorithm)
    plain = run_script(dataset, model, test_share=0.3)
    moved = run_script(dataset, model, test_share=0.3, thresholds=thresholds)
    assert_agreement(moved)
    assert np.array_equal(moved.ours, plain.ours) and (moved.errors > plain.errors).all()
    assert "THRESHOLD" not in plain.names
