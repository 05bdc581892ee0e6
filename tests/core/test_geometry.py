import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from playground.core.decision import AT_ZERO
from playground.core.geometry import polygons
from playground.core.geometry.contours import outlines

SQUARE = polygons.box_polygon(((-1, 1), (-1, 1)))


def area(polygon):
    x, y = polygon.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize(
    ("weights", "ends"),
    [
        ((1, 0, -0.5), {(0.5, -1), (0.5, 1)}),
        ((0, 2, 1), {(-1, -0.5), (1, -0.5)}),
        ((1, -1, 0), {(-1, -1), (1, 1)}),
        ((1, 1, 5), set()),
        ((0, 0, 0), set()),
    ],
)
def test_a_line_crosses_the_box_where_its_score_is_zero(weights, ends):
    assert set(map(tuple, polygons.crossing(SQUARE, np.array(weights, float)))) == ends


@given(st.integers(0, 10_000), st.sampled_from([1, 3, 5, 32]))
def test_regions_tile_the_box_and_agree_with_the_prediction(seed, rows):
    weights = np.random.default_rng(seed).normal(size=(rows, 3))
    regions = polygons.regions(AT_ZERO.class_weights(weights), SQUARE)
    assert sum(map(area, regions)) == pytest.approx(4)
    for label, region in enumerate(regions):
        if area(region) > 1e-9:
            assert AT_ZERO.predict(weights, region.mean(axis=0)[None]) == [label]


def test_a_tie_everywhere_goes_to_the_earlier_class():
    assert [area(r) for r in polygons.regions(AT_ZERO.class_weights(np.zeros((1, 3))), SQUARE)] == [
        4,
        0,
    ]
    weights = np.array([[1.0, 0, 0], [-1, 0, 0], [1, 0, 0]])
    assert [area(r) for r in polygons.regions(AT_ZERO.class_weights(weights), SQUARE)] == [2, 2, 0]


def test_the_diagonal_plane_cuts_the_cube_in_a_regular_hexagon():
    hexagon = polygons.plane_in_cube(np.array([1.0, 1, 1, 0]))
    sides = np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1)
    assert sides == pytest.approx([2**0.5] * 6)
    assert not len(polygons.plane_in_cube(np.array([1.0, 0, 0, 1.5])))
    assert not len(polygons.plane_in_cube(np.zeros(4)))


@given(st.integers(0, 10_000))
def test_on_a_wall_its_two_classes_share_the_highest_score(seed):
    weights = np.random.default_rng(seed).normal(size=(4, 4)) * (1, 1, 1, 0.1)
    walls = list(polygons.walls(AT_ZERO.class_weights(weights)))
    assert walls
    for i, j, wall in walls:
        values = wall @ weights[:, :3].T + weights[:, 3]
        assert values[:, i] == pytest.approx(values.max(axis=1), abs=1e-9)
        assert values[:, j] == pytest.approx(values.max(axis=1), abs=1e-9)


def test_the_outline_of_a_disc_is_a_circle():
    y, x = np.mgrid[:60, :80]
    (loop,) = outlines(400.0 - (x - 40.3) ** 2 - (y - 30.1) ** 2)
    assert np.hypot(*(loop - (40.3, 30.1)).T) == pytest.approx(20, abs=0.02)


@given(st.integers(0, 10_000))
def test_outlines_enclose_exactly_the_positive_nodes(seed):
    grid = np.random.default_rng(seed).normal(size=(7, 9))
    nodes = np.argwhere(np.ones((5, 7))) + 1
    inside = sum(Path(loop).contains_points(nodes[:, ::-1]).astype(int) for loop in outlines(grid))
    assert np.array_equal(inside % 2 == 1, grid[1:-1, 1:-1].ravel() > 0)
