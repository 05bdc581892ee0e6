"""The checks must refuse false proofs, which the search itself seldom offers them."""

import numpy as np
import pytest

from playground.core.separability.certificates import (
    TwoClasses,
    exactly_meet,
    short_of,
    surely_meet,
)
from playground.core.task import finish


def triangle_and(point):
    return TwoClasses(np.array([(0.1, 0.7), (0.5, 1.3), (0.5, 0.0), point]), np.arange(4) == 3)


def test_a_point_on_the_boundary_is_not_cleared_by_rounding():
    weights = np.array([-3.0, 2.0, -1.0])
    for x in range(1, 100):
        X = np.array([(x / 50, (3 * x + 50) / 100)] * 2)
        classes = TwoClasses(X, np.array([False, True]))
        assert finish(short_of(classes, weights, 0, 9)).tolist() == [0, 1]


def test_a_point_one_digit_off_the_boundary_is_cleared():
    X = np.array([(0.2, 0.7999999999999999), (0.2, 0.8000000000000002)])
    classes = TwoClasses(X, np.array([False, True]))
    assert not len(finish(short_of(classes, np.array([-3.0, 2.0, -1.0]), 0, 9)))


def test_the_worst_rows_come_first():
    classes = TwoClasses(np.array([[5.0], [-1.0], [-7.0], [-2.0], [-9.0]]), np.ones(5, dtype=bool))
    assert set(finish(short_of(classes, np.array([1.0, 0.0]), 0, 2))) == {2, 4}


@pytest.mark.parametrize("weight", [np.nan, np.inf])
def test_weights_that_are_no_numbers_prove_nothing(weight):
    classes = TwoClasses(np.array([[-1.0], [1.0]]), np.array([False, True]))
    assert len(finish(short_of(classes, np.array([weight, 0.0]), 0, 9)))


def test_floats_prove_a_point_deep_inside():
    shares = surely_meet(triangle_and((0.4, 0.5)), np.arange(4))
    assert shares == pytest.approx([0.25, 0.25, 0.5, 1])


@pytest.mark.parametrize("height", [0.9999999999999999, 1.0, 1.0000000000000002, 2.0])
def test_floats_claim_nothing_at_an_edge_or_outside(height):
    assert surely_meet(triangle_and((0.3, height)), np.arange(4)) is None


def test_elimination_tells_inside_from_on_from_outside():
    inside, on, outside = (
        finish(exactly_meet(triangle_and((0.3, height)), np.arange(4)))
        for height in (0.9999999999999999, 1.0, 1.0000000000000002)
    )
    assert inside.min() > 0
    assert on.tolist() == [0.5, 0.5, 0, 1]
    assert outside is None
