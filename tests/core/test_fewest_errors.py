from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from sklearn.datasets import load_iris

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.lifts import lift, lifted_terms
from playground.core.data.problem import prepare
from playground.core.decision import AT_ZERO
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.separability.fewest_errors import can_count, fewest_errors
from playground.core.task import finish


def best(X, positive, terms=()):
    return finish(fewest_errors(np.array(X, dtype=float), np.array(positive, dtype=bool), terms))


def brute_force(X, positive):
    """Try the line through each two points, cut anywhere along it, in fractions."""
    points = [(*(Fraction(repr(x)) for x in row), 0)[:2] for row in X.tolist()]
    fewest = min(positive.sum(), (~positive).sum())
    for (ax, ay), (bx, by) in permutations(set(points), 2):
        dx, dy = bx - ax, by - ay
        keys = [(dx * (y - ay) - dy * (x - ax), dx * (x - ax) + dy * (y - ay)) for x, y in points]
        wrong = sum((key > (0, 0)) != label for key, label in zip(keys, positive, strict=True))
        fewest = min(fewest, wrong, len(points) - wrong)
    return fewest


def small_grids(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        n = rng.integers(1, 13)
        yield rng.integers(0, 5, (n, rng.choice([1, 2, 2, 2]))), rng.random(n) < 0.5


@pytest.mark.parametrize("written", ["{}", "-0.{}", "1000000000.{}", "{}e-12", "{}e12"])
def test_the_count_is_that_of_brute_force_and_the_line_makes_it(written):
    for grid, positive in small_grids(50, seed=1):
        X = np.array([[float(written.format(x)) for x in row] for row in grid])
        line = best(X, positive)
        assert line.errors == brute_force(X, positive)
        assert AT_ZERO.count_errors(line.weights[None], X, positive) == line.errors
        assert line.weights[:-1].any()


@pytest.mark.parametrize(
    "distort",
    [
        lambda X, rng: X * 0.1 + 0.7,
        lambda X, rng: rng.normal(size=(len(X), 1)) * (0.3, 0.7) + 0.1,
        lambda X, rng: X * 10.0 ** rng.integers(-12, 13, X.shape),
        lambda X, rng: X * 10.0 ** rng.choice([-322, -200, 0, 49], X.shape),
    ],
    ids=["rounded grid", "nearly one line", "wild cells", "both ends of the floats"],
)
def test_the_count_is_exact_where_floats_cannot_order_the_directions(distort):
    rng = np.random.default_rng(2)
    for grid, positive in small_grids(50, seed=3):
        X = distort(grid, rng)
        line = best(X, positive)
        assert line.errors == brute_force(X, positive)
        assert np.isfinite(line.weights).all()


def test_a_thousand_points_with_seven_planted_intruders():
    rng = np.random.default_rng(4)
    X = rng.uniform(-1, 1, (1000, 2))
    X[:7] = [(0.6, y) for y in np.linspace(-0.3, 0.3, 7)]
    positive = X[:, 0] > 0
    positive[:7] = False
    line = best(X, positive)
    assert line.errors == AT_ZERO.count_errors(line.weights[None], X, positive) == 7


def test_no_line_does_better_than_three_on_the_hard_petals():
    iris = load_iris()
    assert best(iris.data[50:, 2:], iris.target[50:] == 2).errors == 3


def test_the_line_keeps_its_distance_from_the_points_that_it_gets_right():
    line = best([[0], [1], [2], [10], [11], [12], [13]], [0, 0, 0, 1, 1, 1, 0])
    assert line.errors == 1
    assert -line.weights[1] / line.weights[0] == pytest.approx(6)


def test_neighboring_floats_are_told_apart():
    X = np.array([[0.3], [0.30000000000000004]])
    for positive in ([False, True], [True, False]):
        assert AT_ZERO.count_errors(best(X, positive).weights[None], X, np.array(positive)) == 0


def test_a_lifted_square_cuts_an_interval_out_of_the_number_line():
    terms = lifted_terms("poly2", 1)
    X = lift(np.array([[0.1], [0.2], [0.3], [0.4], [0.5], [0.6], [0.7]]), terms)
    assert best(X, [0, 0, 1, 1, 1, 0, 0], terms).errors == 0
    assert best(X, [0, 1, 0, 1, 1, 0, 0], terms).errors == 1


@pytest.mark.parametrize(
    ("rows", "features", "lifted", "applies"),
    [
        (1000, (0, 1), "none", True),
        (1001, (0, 1), "none", False),
        (10, (0,), "poly2", True),
        (10, (0, 1), "product", False),
        (10, (0, 1, 2), "none", False),
        (1, (0, 1), "none", False),
    ],
)
def test_counting_needs_two_classes_few_points_and_two_columns(rows, features, lifted, applies):
    dataset = Dataset.of("Ones", "xyz", "AB", np.ones((rows, 3)), np.arange(rows) % 2)
    assert can_count(prepare(Experiment(dataset, Features(features, lifted)).selection)) == applies


def test_three_features_are_refused():
    with pytest.raises(BadInput, match="one or two features"):
        best(np.eye(3), [0, 1, 1])
