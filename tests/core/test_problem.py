import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import PolynomialFeatures

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.files.builtin import BUILT_IN
from tests.datasets import values_of

IRIS = BUILT_IN["iris"].load()


def held_rows(dataset, seed=0):
    return set(prepare(Experiment(dataset, test_share=0.3, seed=seed).selection).test.rows.tolist())


@given(st.integers(0, 1000), st.sampled_from([0.1, 0.2, 0.3, 0.5, 0.9]))
def test_the_same_share_of_each_class_is_held_out(seed, share):
    problem = prepare(Experiment(IRIS, test_share=share, seed=seed).selection)
    assert np.bincount(problem.test.y).tolist() == [round(50 * share)] * 3
    assert sorted([*problem.train.rows, *problem.test.rows]) == list(range(150))


def test_the_seed_decides_which_rows_are_held_out():
    assert held_rows(IRIS, 1) == held_rows(IRIS, 1) != held_rows(IRIS, 2)


@given(st.integers(0, 1000))
def test_adding_moving_or_removing_a_point_leaves_the_others_held_out(seed):
    before = held_rows(IRIS, seed)
    assert held_rows(IRIS.add([(5, 3)], (0, 1), 0), seed) - {150} == before
    assert held_rows(IRIS.move(7, (0, 1), (9, 9)), seed) == before
    assert held_rows(IRIS.remove([149]), seed) == before - {149}


def test_a_row_is_left_out_only_when_it_lacks_a_trained_feature():
    dataset = IRIS.add([(1.0, 0.5)], (2, 3), 0)
    assert prepare(Experiment(dataset, Features((3, 2))).selection).dropped == 0
    assert prepare(Experiment(dataset, Features((0, 2))).selection).dropped == 1


def test_hidden_and_empty_classes_do_not_train():
    problem = prepare(Experiment(IRIS.add_class().hide_class(0)).selection)
    assert [c.name for c in problem.classes] == ["versicolor", "virginica"]
    assert np.bincount(problem.train.y).tolist() == [50, 50]


def test_a_class_keeps_its_style_when_another_is_removed():
    rest = IRIS.remove_class(0)
    assert [c.style for c in rest.target.classes] == [1, 2]
    assert rest.target.counts == (50, 50)
    assert rest.add_class().target.classes[-1].style == 0


def test_polynomial_terms_are_those_of_scikit_learn():
    problem = prepare(Experiment(IRIS, Features((0, 1, 2), "poly3")).selection)
    expected = PolynomialFeatures(3, include_bias=False).fit_transform(values_of(IRIS)[:, :3])
    np.testing.assert_allclose(problem.train.X, expected)


def test_sizes_past_a_limit_are_refused_by_name():
    wide = Dataset.of("wide", [f"c{j}" for j in range(30)], "ab", np.zeros((2, 30)), [0, 1])
    with pytest.raises(BadInput, match="1,000 features"):
        Experiment(wide, Features(tuple(range(30)), "poly6"))
    with pytest.raises(BadInput, match="32 classes"):
        Dataset.of("many", "x", [*map(str, range(32))], [], []).add_class()
    with pytest.raises(BadInput, match="too large"):
        wide.move(0, (0,), 1e60)
