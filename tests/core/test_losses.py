"""Every loss of the table has the derivatives and the traits that it states."""

import numpy as np
import pytest

from playground.core.models.algorithms import ALGORITHMS

pytestmark = pytest.mark.parametrize(
    "loss",
    [row.drawn_loss for row in ALGORITHMS.values() if row.drawn_loss],
    ids=lambda loss: loss.name,
)
F = np.arange(-4.05, 4, 0.3)  # Clear of the kinks at 0 and ±1.
H = 1e-6


@pytest.mark.parametrize("sign", [-1.0, 1.0])
def test_the_derivatives_are_those_of_the_value(loss, sign):
    y = np.full_like(F, sign)
    for function, derivative in ((loss.value, loss.slope), (loss.slope, loss.curvature)):
        numerical = (function(y, F + H) - function(y, F - H)) / (2 * H)
        assert derivative(y, F) == pytest.approx(numerical, abs=1e-6)
    total, slopes, curvatures = loss.expand(y, F)
    assert total == pytest.approx(loss.value(y, F).sum())
    assert np.array_equal([slopes, curvatures], [loss.slope(y, F), loss.curvature(y, F)])


def test_the_traits_are_true(loss):
    f = np.linspace(-3, 30, 33_001)
    y = np.ones_like(f)
    slopes, curvatures = loss.slope(y, f), loss.curvature(y, f)
    assert loss.may_lack_optimum == (slopes < 0).all()
    assert loss.has_kink == (np.abs(np.diff(slopes)).max() > 0.1)
    assert not loss.zero_beyond_margin or (loss.value(y, f) == 0).tolist() == (f >= 1).tolist()
    larger = np.maximum(curvatures[1:], curvatures[:-1])
    assert (np.abs(np.diff(curvatures)) <= 1.01e-3 * loss.curvature_change * larger).all()
