import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from playground.core.geometry.hulls import claimed, convex_hull

BOX = ((-10.0, 10.0), (-10.0, 10.0))


def hull(*points):
    return convex_hull(np.array(points, dtype=float).reshape(-1, 2))


def area(polygon):
    x, y = polygon.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def inside(polygon, point):
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, point - polygon
    return len(polygon) > 2 and (edges[:, 0] * offsets[:, 1] >= edges[:, 1] * offsets[:, 0]).all()


def some_line_gives_away(own, other, point):
    signed = [(*p, 1) for p in own] + [(-x, -y, -1) for x, y in (*other, point)]
    return linprog([0, 0, 0], -np.array(signed), -np.ones(len(signed)), bounds=(None, None)).success


def ring(rng, n):
    angles = rng.permutation(n) * (2 * np.pi / n)
    return np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize("n", [5, 150, 3000, 60_000])
@pytest.mark.parametrize(
    "make",
    [
        lambda rng, n: rng.normal(size=(n, 2)),
        lambda rng, n: rng.integers(0, 30, (n, 2)).astype(float),
        ring,
        lambda rng, n: np.vstack([ring(rng, n), (3, -40)]),
    ],
    ids=["cloud", "grid", "ring", "ring and outlier"],
)
def test_the_corners_are_those_of_qhull_in_the_same_order(make, n):
    points = make(np.random.default_rng(n), n)
    expected = points[ConvexHull(points).vertices]
    expected = np.roll(expected, -np.lexsort(expected.T[::-1])[0], axis=0)
    assert np.array_equal(convex_hull(points), expected)


def test_units_and_offsets_do_not_change_the_corners():
    points = np.random.default_rng(0).integers(0, 1000, (5000, 2)).astype(float)
    scale, offset = np.array([2.0**-40, 2.0**40]), np.array([1.0, 2.0**70])
    assert np.array_equal(convex_hull(points * scale + offset), hull(*points) * scale + offset)


@pytest.mark.parametrize("copies", [1, 500])
def test_degenerate_hulls_have_one_or_two_corners(copies):
    assert hull().shape == (0, 2)
    assert hull(*[(1, 2)] * copies).tolist() == [[1, 2]]
    assert hull(*[(1, 1), (3, 3), (0, 0), (2, 2)] * copies).tolist() == [[0, 0], [3, 3]]
    assert hull(*[(5, 1), (5, 3), (5, 0)] * copies).tolist() == [[5, 0], [5, 3]]


def test_a_point_facing_a_segment_claims_a_quarter_of_the_box():
    point, segment = hull((0, 0)), hull((1, -1), (1, 1))
    assert area(claimed(point, segment, BOX)) == pytest.approx(100)
    assert area(claimed(segment, point, BOX)) == pytest.approx(99)


def test_points_on_one_line_claim_no_area():
    polygon = claimed(hull((0, 0), (1, 0)), hull((3, 0)), BOX)
    assert area(polygon) == pytest.approx(0)
    assert (polygon[:, 0].min(), polygon[:, 0].max()) == pytest.approx((-10, 1))


def test_hulls_a_hair_apart_claim_half_the_box_each():
    below, above = hull((-5, 0), (5, 0), (0, -1)), hull((0, 1e-15), (-1, 1), (1, 1))
    assert area(claimed(below, above, BOX)) == pytest.approx(200)
    assert area(claimed(above, below, BOX)) == pytest.approx(200)


def test_a_box_that_lies_in_the_gap_is_claimed_by_neither():
    left, right = hull((-50, -1), (-50, 1)), hull((50, -1), (50, 1))
    assert len(claimed(left, right, BOX)) == len(claimed(right, left, BOX)) == 0


@pytest.mark.parametrize("seed", range(12))
def test_a_place_is_claimed_unless_a_linear_program_finds_a_line_that_gives_it_away(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rng.choice([3, 6, 30]), 2)) * 4
    points = points[np.argsort(points @ rng.normal(size=2))]
    own, other = (convex_hull(part) for part in np.array_split(points, 2))
    units = np.array([1e-6, 1e6])
    polygon = claimed(own * units, other * units, ((-1e-5, 1e-5), (-1e7, 1e7))) / units
    for place in rng.uniform(-10, 10, (30, 2)):
        assert inside(polygon, place) != some_line_gives_away(own, other, place)
