import decimal
from fractions import Fraction
from itertools import product
from math import comb, sqrt

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.lifts import evaluate, lift, lifted_terms
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.separability.questions import against_rest, in_pairs
from playground.core.separability.verdicts import separate
from playground.core.task import finish


def verdict_of(negative, positive, lifted="none"):
    X = np.array([*negative, *positive], dtype=float)
    terms = lifted_terms(lifted, X.shape[1])
    X, side = lift(X, terms), np.arange(len(X)) >= len(negative)
    verdict = finish(separate(X, side, terms))
    check_proof(X, side, verdict, terms)
    return verdict


def fractions(X, terms):
    rows = [[Fraction(repr(x)) for x in row[: len(row) - len(terms)]] for row in X.tolist()]
    return np.array([[*row, *(evaluate(term, row) for term in terms)] for row in rows])


def solve(A, b):
    """The one solution of A x = b in fractions. Fails if there is none, or more than one."""
    M, k = np.column_stack([A, np.array(b, dtype=object)]) * Fraction(1), A.shape[1]
    for c in range(k):
        pivot = c + np.flatnonzero(M[c:, c])[0]
        M[[c, pivot]] = M[[pivot, c]]
        top = M[c] / M[c, c]
        M -= np.outer(M[:, c], top)
        M[c] = top
    assert not M[k:, k].any()
    return M[:k, k]


def check_proof(X, positive, verdict, terms=()):
    """Work the proof out again in fractions, from nothing but the rows that it names."""
    assert verdict.exact
    assert not positive[verdict.rows[0]].any() and positive[verdict.rows[1]].all()
    rows, points = np.concatenate(verdict.rows), fractions(X, terms)
    signed = points[rows] * np.where(positive[rows], 1, -1)[:, None]
    sums = np.array([~positive[rows], positive[rows]]).astype(int).astype(object)
    if verdict.separable:
        system = np.block([[signed @ signed.T, sums.T], [sums, np.zeros((2, 2), dtype=object)]])
        shares = solve(system, [0] * len(rows) + [1, 1])[:-2]
        gap = shares @ signed
        heights = points @ gap
        assert shares.min() > -1e-9
        assert (heights[positive].min() - heights[~positive].max()) / (gap @ gap) > 1 - 1e-6
        assert abs(Fraction(verdict.width) ** 2 / (gap @ gap) - 1) < 1e-6
        assert np.hypot.reduce([0, *verdict.weights[:-1]]) * verdict.width == pytest.approx(2)
    else:
        shares = solve(np.vstack([signed.T, sums]), [0] * X.shape[1] + [1, 1])
        assert shares.min() > 0
        assert verdict.width is None and verdict.weights is None
        assert np.array_equal(*verdict.nearest)
    assert np.concatenate(verdict.shares) == pytest.approx(shares.astype(float), abs=1e-6)
    for side, mix, point in zip(verdict.rows, verdict.shares, verdict.nearest, strict=True):
        assert np.all(np.abs(mix @ X[side] - point) <= 1e-6 * np.abs(X[rows]).max(axis=0) + 1e-300)


def linear_program_separates(X, positive):
    signed = np.column_stack([X, np.ones(len(X))]) * np.where(positive, 1, -1)[:, None]
    result = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None))
    assert result.status in (0, 2)
    return result.status == 0


def small_grid(rng):
    n, d = rng.integers(2, 13), rng.integers(1, 5)
    positive = rng.random(n) < 0.5
    positive[:2] = True, False
    return rng.integers(0, 4, (n, d)).astype(float), positive


def separable_labelings(X):
    labelings = (np.array(labels) for labels in product([False, True], repeat=len(X)))
    return sum(len(set(y)) == 1 or finish(separate(X, y)).separable for y in labelings)


def test_the_widest_gap_of_a_point_and_a_segment():
    verdict = verdict_of([(0, 0), (4, 0), (2, -5)], [(1, 3), (1, 9)])
    assert verdict.width == pytest.approx(3)
    assert verdict.nearest == pytest.approx(np.array([(1, 0), (1, 3)]))
    assert verdict.weights == pytest.approx([0, 2 / 3, -1])
    assert [rows.tolist() for rows in verdict.rows] == [[0, 1], [3]]
    assert verdict.shares[0] == pytest.approx([0.75, 0.25])


def test_the_diagonals_of_xor_cross_in_the_middle():
    verdict = verdict_of([(0, 0), (1, 1)], [(0, 1), (1, 0)])
    assert not verdict.separable
    assert verdict.nearest[0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("negative", "positive", "points"),
    [
        ([(0.1, 0.7), (0.5, 1.3)], [(0.3, 1.0)], 3),
        ([(0, 0), (2, 0), (1, -1)], [(1, 0), (0, 1), (2, 1)], 3),
        ([(0, 0), (-1, 1), (-1, -1)], [(0, 0), (1, 1), (1, -1)], 2),
        ([(7, 7)] * 5, [(7, 7)] * 4, 2),
        ([(0.0,)], [(-0.0,)], 2),
        ([(1e-12, 1e12), (3e-12, 3e12)], [(2e-12, 2e12)], 3),
    ],
)
def test_touching_hulls_are_not_separable_and_name_only_the_points_that_touch(
    negative, positive, points
):
    verdict = verdict_of(negative, positive)
    assert not verdict.separable
    assert sum(map(len, verdict.rows)) == points


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9, 1e-15])
def test_a_hairline_far_from_the_origin_has_its_typed_width(gap):
    height = float(f"{1 + gap:.15f}")
    verdict = verdict_of([(1e6, 0), (1e6 + 2, 2)], [(1e6 + 1, height), (1e6, 3)])
    assert verdict.width == pytest.approx(gap / sqrt(2), rel=1e-6, abs=0)


def test_lifted_terms_come_from_the_typed_decimals():
    circle = [(0.1, 0.7), (0.5, 0.5), (-0.7, -0.1), (-0.5, 0.5), (0.7, -0.1), (-0.1, -0.7)]
    assert not verdict_of([circle[0], circle[2]], [circle[1], circle[3]], "radius").separable
    assert verdict_of([(0, 0)], circle, "radius").separable


def test_a_product_separates_xor():
    assert verdict_of([(-1, -1), (1, 1)], [(-1, 1), (1, -1)], "product").width == pytest.approx(2)


@pytest.mark.parametrize(("inputs", "count"), [(2, 14), (3, 104)])
def test_the_published_counts_of_threshold_functions(inputs, count):
    assert separable_labelings(np.array(list(product([0.0, 1.0], repeat=inputs)))) == count


@pytest.mark.parametrize(("n", "d"), [(6, 1), (8, 2), (8, 3), (7, 5)])
def test_covers_formula_for_points_in_general_position(n, d):
    X = np.random.default_rng(n + d).normal(size=(n, d))
    assert separable_labelings(X) == 2 * sum(comb(n - 1, k) for k in range(d + 1))


@pytest.mark.parametrize(
    "written", ["{}", "0.{}", "1000000000.{}", "{}e-12", "{}e12", "{}e-200", "{}e49"]
)
def test_small_grids_agree_with_a_linear_program_wherever_they_lie(written):
    rng = np.random.default_rng(1)
    for _ in range(60):
        grid, positive = small_grid(rng)
        X = np.array([[float(written.format(int(x))) for x in row] for row in grid])
        verdict = finish(separate(X, positive))
        assert verdict.separable == linear_program_separates(grid, positive)
        check_proof(X, positive, verdict)


@pytest.mark.parametrize(
    "distort",
    [
        lambda X, rng: X * 0.1 + 0.7,
        lambda X, rng: X * 10.0 ** rng.integers(-12, 13, X.shape[1]),
        lambda X, rng: X * 10.0 ** rng.integers(-12, 13, X.shape),
        lambda X, rng: rng.normal(size=(len(X), 1)) * rng.normal(size=3) + rng.normal(size=3),
        lambda X, rng: np.column_stack([X / 7, (X / 7).sum(axis=1), X[:, 0] / 7, X[:, 0] * 0]),
    ],
    ids=["rounded grid", "wild columns", "wild cells", "nearly one line", "redundant columns"],
)
def test_every_proof_holds_in_fractions(distort):
    rng = np.random.default_rng(2)
    for _ in range(80):
        grid, positive = small_grid(rng)
        X = distort(grid, rng)
        check_proof(X, positive, finish(separate(X, positive)))


def test_values_from_both_ends_of_the_floats_get_a_finite_answer():
    rng = np.random.default_rng(3)
    for _ in range(200):
        grid, positive = small_grid(rng)
        X = grid * 10.0 ** rng.choice([-322, -200, 0, 49], grid.shape)
        verdict = finish(separate(X, positive))
        if verdict.separable:
            assert np.isfinite(verdict.weights).all() and np.isfinite(verdict.nearest).all()
        else:
            check_proof(X, positive, verdict)


@pytest.mark.parametrize(("n", "offset"), [(20, 0), (20, 1000), (200, 0), (200, 1000)])
def test_proofs_hold_under_a_lift_of_degree_six(n, offset):
    rng = np.random.default_rng(n)
    points = np.round(rng.normal(size=(n, 2)) + offset, 2)
    assert verdict_of(points[::2], points[1::2], "poly6").separable == (n == 20)


def test_one_intruder_among_many_rows_is_found():
    X = np.random.default_rng(4).random((200_000, 2))
    positive = X[:, 0] > X[:, 1]
    verdict = finish(separate(X, positive))
    signs = np.where(positive, 1, -1)
    assert (signs * (X @ verdict.weights[:-1] + verdict.weights[-1])).min() == pytest.approx(1)
    X[123_457], positive[123_457] = (0.5, 0.501), True
    verdict = finish(separate(X, positive))
    assert not verdict.separable and 123_457 in verdict.rows[1]


def test_unscaled_public_data_agrees_with_a_linear_program():
    cancer, digits = load_breast_cancer(), load_digits()
    for X, positive in [
        (cancer.data, cancer.target == 1),
        (digits.data, digits.target == 1),
        (digits.data, digits.target == 8),
    ]:
        verdict = finish(separate(X, positive))
        assert verdict.exact
        assert verdict.separable == linear_program_separates(X, positive)


def test_a_thousand_features():
    X = np.random.default_rng(5).normal(size=(80, 1000))
    positive = np.arange(80) % 2 == 1
    verdict = finish(separate(X, positive))
    margins = np.where(positive, 1, -1) * (X @ verdict.weights[:-1] + verdict.weights[-1])
    low, high = (mix @ X[rows] for mix, rows in zip(verdict.shares, verdict.rows, strict=True))
    assert verdict.exact and margins.min() == pytest.approx(1)
    assert np.linalg.norm(high - low) == pytest.approx(2 / np.linalg.norm(verdict.weights[:-1]))
    X[7] = X[4]
    verdict = finish(separate(X, positive))
    assert verdict.exact and [rows.tolist() for rows in verdict.rows] == [[4], [7]]


def test_a_verdict_that_rests_on_floats_says_so():
    rng = np.random.default_rng(6)
    X, positive = rng.normal(size=(700, 150)), rng.random(700) < 0.5
    X[:, 0] = X[:, 1] + X[:, 2]
    verdict = finish(separate(X, positive))
    low, high = (mix @ X[rows] for mix, rows in zip(verdict.shares, verdict.rows, strict=True))
    assert not verdict.separable and not verdict.exact
    assert low == pytest.approx(high, abs=1e-9)


def test_the_rounding_of_huge_features_does_not_hide_a_gap_in_tiny_ones():
    rng = np.random.default_rng(7)
    X, positive = rng.normal(size=(600, 160)), rng.random(600) < 0.5
    X[:, 150:] = X[:, :10] * 3
    X[:, 140] += np.where(positive, 9, -9)
    X[:, :140] *= 1e12
    X[:, 150:] *= 1e12
    X[:, 140:150] *= 1e-12
    assert finish(separate(X, positive)).separable


def iris_problem(features=(0, 1, 2, 3), lift="none", **settings):
    iris = load_iris()
    dataset = Dataset.of("Iris", iris.feature_names, iris.target_names, iris.data, iris.target)
    return prepare(Experiment(dataset, Features(features, lift), **settings).selection)


def test_only_setosa_is_separable_from_the_rest():
    verdicts = finish(against_rest(iris_problem((2, 3))))
    assert [verdict.separable for verdict in verdicts] == [True, False, False]
    assert verdicts[0].width == pytest.approx(np.hypot(3.0 - 1.9, 1.1 - 0.4))


def test_the_proofs_for_pairs_name_rows_of_the_training_set():
    problem = iris_problem(test_share=0.2)
    for (i, j), verdict in finish(in_pairs(problem)).items():
        train = problem.train
        assert set(train.y[verdict.rows[0]]) == {i} and set(train.y[verdict.rows[1]]) == {j}
        assert verdict.shares[1] @ train.X[verdict.rows[1]] == pytest.approx(verdict.nearest[1])
        pair = np.isin(train.y, (i, j))
        assert verdict.separable == linear_program_separates(train.X[pair], train.y[pair] == j)


def test_32_classes_in_a_row_are_separable_in_pairs_but_only_the_ends_from_the_rest():
    labels = np.arange(96) // 3
    points = np.column_stack([labels, np.arange(96) % 3])
    names = [f"class {k}" for k in range(32)]
    problem = prepare(Experiment(Dataset.of("Row", "xy", names, points, labels)).selection)
    assert [k for k, v in enumerate(finish(against_rest(problem))) if v.separable] == [0, 31]
    widths = {pair: verdict.width for pair, verdict in finish(in_pairs(problem)).items()}
    assert widths == pytest.approx({(i, j): j - i for j in range(32) for i in range(j)})


def test_one_class_has_no_verdict():
    problem = prepare(Experiment(Dataset.blank().add([(1, 2)], (0, 1), 0)).selection)
    assert finish(against_rest(problem)) == () and finish(in_pairs(problem)) == {}
    with pytest.raises(BadInput, match="two classes"):
        finish(separate(np.ones((3, 2)), np.ones(3, dtype=bool)))


def test_a_paused_verdict_leaves_the_callers_arithmetic_alone():
    X = np.array([(1e9, 0), (1e9 + 2, 2), (1e9 + 1, 1.000000001)])
    before = np.geterr(), decimal.getcontext().prec
    seen = [(np.geterr(), decimal.getcontext().prec) for _ in separate(X, np.arange(3) == 2)]
    assert len(seen) > 2 and all(state == before for state in seen)
