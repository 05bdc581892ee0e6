import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn import datasets
from sklearn.feature_selection import f_classif
from sklearn.preprocessing import PolynomialFeatures

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.data.ranking import starting_features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.training import driver
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from tests.datasets import names_of, values_of
from tests.oracle import logistic_regression

PATTERNS = [e for e in BUILT_IN.values() if e.sample and len(e.features) == 2]


def separable(X, labels):
    signed = np.column_stack([X, np.ones(len(X))]) * (2.0 * labels - 1)[:, None]
    return linprog(
        np.zeros(signed.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None)
    ).success


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("iris", datasets.load_iris),
        ("wine", datasets.load_wine),
        ("breast-cancer", datasets.load_breast_cancer),
    ],
)
def test_classic_sets_equal_scikit_learns(name, load):
    ours, theirs = BUILT_IN[name].load(), load()
    assert np.array_equal(values_of(ours), theirs.data)
    assert list(names_of(ours)) == list(theirs.feature_names)
    assert [ours.target.classes[k].name for k in ours.target.y] == list(
        theirs.target_names[theirs.target]
    )
    assert BUILT_IN[name].credit


def test_digits_equal_scikit_learns_and_open_on_every_pixel_with_softmax():
    entry, theirs = BUILT_IN["digits"], datasets.load_digits()
    ours = entry.load()
    assert np.array_equal(values_of(ours), theirs.data)
    assert np.array_equal(ours.target.y, theirs.target)
    assert [ours.table.names[j] for j in entry.features] == theirs.feature_names
    assert entry.suited(Model()).multiclass == "softmax"
    assert entry.suited(Model("svm")) == Model("svm")


def test_reviews_keep_their_quotation_marks():
    reviews = BUILT_IN["reviews"].load()
    problem = prepare(Experiment(reviews, Features((0,))).selection)
    assert (problem.train.X.shape, reviews.target.names) == ((991, 1863), ["negative", "positive"])
    assert any(reviews.table[0].text(row).count('"') == 1 for row in range(991))


def test_penguins_keep_their_two_unmeasured_birds():
    penguins = BUILT_IN["penguins"].load()
    assert penguins.target.counts == (152, 68, 124)
    assert np.isnan(values_of(penguins)).sum(axis=0).tolist() == [2, 2, 2, 2]


def test_diabetes_equals_scikit_learns_unscaled_copy():
    ours, theirs = BUILT_IN["diabetes"].load(), datasets.load_diabetes(scaled=False)
    assert np.array_equal(values_of(ours), theirs.data)
    assert np.array_equal(ours.target.y, theirs.target)
    assert list(names_of(ours)) == theirs.feature_names
    assert [ours.table.names[j] for j in BUILT_IN["diabetes"].features] == ["bmi"]


@pytest.mark.parametrize("entry", BUILT_IN.values(), ids=lambda e: e.id)
def test_an_entry_says_what_its_data_predicts(entry):
    data = entry.load()
    assert (data.name, data.target.name, data.target.kind) == (entry.title, entry.label, entry.kind)
    assert set(entry.features) <= set(data.usual_features)


@pytest.mark.parametrize("seed", range(10))
def test_house_prices_follow_the_area_loosely(seed):
    houses = BUILT_IN["houses"].load(seed)
    assert (len(houses), houses.table.names) == (20, ("area (m²)", "price (thousands)"))
    assert 0.75 < np.corrcoef(values_of(houses)[:, 0], houses.target.y)[0, 1] ** 2 < 0.92


@pytest.mark.parametrize("seed", range(10))
def test_defaults_are_rare_and_a_lower_threshold_finds_more_of_them(seed):
    loans = BUILT_IN["loans"].load(seed)
    assert (loans.target.names, loans.target.counts) == (["repaid", "defaulted"], (108, 12))
    X, y = values_of(loans) / 1000, loans.target.y
    chances = logistic_regression(1e9).fit(X, y).predict_proba(X[y == 1])[:, 1]
    assert 4 <= np.sum(chances > 0.5) <= np.sum(chances > 0.2) - 2 <= 9


@pytest.mark.parametrize("entry", PATTERNS, ids=lambda e: e.id)
def test_samples_are_seeded_rounded_and_fit_the_plot(entry):
    values = values_of(entry.load(3))
    assert np.array_equal(values, values_of(entry.load(3)))
    assert not np.array_equal(values, values_of(entry.load(4)))
    assert np.array_equal(values, values.round(2))
    assert np.all(np.abs(values) <= (5, 3))


@pytest.mark.parametrize("seed", range(10))
def test_samples_are_separable_where_they_should_be(seed):
    lifts = {
        "xor": lambda X: np.column_stack([X, X.prod(axis=1)]),
        "rings": lambda X: np.column_stack([X, (X**2).sum(axis=1)]),
        "moons": PolynomialFeatures(3).fit_transform,
    }
    for name, lift in lifts.items():
        data = BUILT_IN[name].load(seed)
        assert not separable(values_of(data), data.target.y)
        assert separable(lift(values_of(data)), data.target.y)
    for name, expected in (("two-clouds", True), ("overlapping-clouds", False)):
        data = BUILT_IN[name].load(seed)
        assert separable(values_of(data), data.target.y) == expected


@pytest.mark.parametrize("name", ["two-clouds", "three-classes"])
def test_the_perceptron_has_a_run_worth_watching_on_every_seed(name):
    for seed in range(30):
        problem = prepare(Experiment(BUILT_IN[name].load(seed)).selection)
        steps = driver.fit(problem, Model("perceptron", "none"), seed).steps
        assert 6 <= len(steps) - 1 <= 30 and steps[-1].errors == 0


@pytest.mark.parametrize(
    ("points", "classes", "ratio", "counts"),
    [
        (1000, 2, 9, (900, 100)),
        (90, 3, 4, (40, 40, 10)),
        (3, 3, 500, (1, 1, 1)),
        (5, 2, 1.5, (3, 2)),
    ],
)
def test_a_class_ratio_makes_the_last_class_rare(points, classes, ratio, counts):
    assert generate(points, classes, ratio=ratio).target.counts == counts


def test_a_rare_class_keeps_its_place():
    even, rare = generate(20, noise=0), generate(20, noise=0, ratio=9)
    assert np.array_equal(values_of(rare), values_of(even)[rare.target.y])
    with pytest.raises(BadInput, match="class ratio"):
        generate(20, ratio=0.5)


def test_only_the_first_two_generated_features_carry_the_class():
    data = generate(3001, 3, 1.0, 5, seed=1)
    assert data.target.counts == (1001, 1000, 1000)
    ratios, _ = f_classif(values_of(data), data.target.y)
    assert ratios[:2].min() > 1000
    assert ratios[2:].max() < 10
    assert np.array_equal(values_of(data)[:, :2], values_of(generate(3001, 3, 1.0, 0, seed=1)))


@pytest.mark.parametrize(
    "arguments",
    [(10**12, 2, 1, 0), (100, 33, 1, 0), (10**6, 2, 1, 99), (1, 2, 1, 0), (9, 2, np.nan, 0)],
)
def test_the_generator_refuses_impossible_sizes(arguments):
    with pytest.raises(BadInput):
        generate(*arguments, seed=0)


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer"])
def test_starting_features_have_the_largest_f_ratios(name):
    data = BUILT_IN[name].load()
    ratios, _ = f_classif(values_of(data), data.target.y)
    assert set(starting_features(data)) == set(np.argsort(ratios)[-2:])


def test_starting_features_pass_over_constant_and_empty_columns():
    values = [[1, np.nan, 0, 1], [1, np.nan, 0, 2], [1, np.nan, 1, 1], [1, np.nan, 1, 3]]
    assert starting_features(Dataset.of("", "abcd", "AB", values, [0, 0, 1, 1])) == (2, 3)
    assert starting_features(Dataset.of("", "a", "AB", [[1], [2]], [0, 1])) == (0,)
