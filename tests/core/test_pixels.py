"""Which tables are images, and the pen that draws like them."""

from dataclasses import replace

import numpy as np
import pytest

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.problem import prepare
from playground.core.data.ranking import starting_features
from playground.core.experiment import Experiment
from playground.core.geometry.pen import Pen
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import View, natural_picture, pictures_for
from playground.core.training.driver import train
from playground.files.builtin import BUILT_IN
from tests.datasets import values_of

DIGITS = BUILT_IN["digits"].load()
RANDOM = np.random.default_rng(0).random((200, 64))


def experiment_of(values, names=None):
    count = values.shape[1]
    names = names or [f"column {j}" for j in range(count)]
    dataset = Dataset.of("test", names, "AB", values, np.arange(len(values)) % 2)
    return Experiment(dataset, Features(tuple(range(count))))


@pytest.mark.parametrize(("count", "offered"), [(9, False), (16, True), (17, False), (25, True)])
def test_a_square_of_at_least_four_by_four_is_offered_as_images(count, offered):
    experiment = experiment_of(RANDOM[:, :count])
    assert ("images" in pictures_for(experiment)) == offered
    assert natural_picture(experiment) == "score"


def test_lifted_terms_have_no_place_in_an_image():
    experiment = experiment_of(RANDOM[:, :16])
    lifted = replace(experiment, features=replace(experiment.features, lift="poly2"))
    assert "images" not in pictures_for(lifted) and prepare(lifted.selection).pixels is None


@pytest.mark.parametrize("pattern", ["pixel{k}", "{i}x{j}", "Pixel_{i}_{j}", "px {k}", "r{i}c{j}"])
def test_a_table_starts_on_all_the_columns_that_are_named_as_pixels(pattern):
    names = [pattern.format(k=k, i=k // 4 + 1, j=k % 4 + 1) for k in range(16)]
    assert natural_picture(experiment_of(RANDOM[:, :16], names)) == "images"
    with_another = experiment_of(RANDOM[:, :17], ["age", *names]).dataset
    assert starting_features(with_another) == tuple(range(1, 17))


def test_values_tell_nameless_images_from_spectra_and_measurements():
    spectra = np.cumsum(RANDOM - 0.5, axis=1) + 9 * RANDOM[:, :1]
    tables = (values_of(DIGITS), 255 - 15 * values_of(DIGITS), spectra, RANDOM, 0 * RANDOM)
    counts = [len(starting_features(experiment_of(values).dataset)) for values in tables]
    assert counts == [64, 64, 2, 2, 2]


def test_an_image_follows_the_table_whatever_is_on_the_axes():
    values = np.arange(32.0).reshape(2, 16)
    swapped = replace(experiment_of(values), features=Features((5, 1, 2, 3, 4, 0, *range(6, 16))))
    problem = prepare(swapped.selection)
    image = problem.pixels.images(problem.train.X)[0]
    assert image.tolist() == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]]
    assert problem.pixels.row(image).tolist() == problem.train.X[0].tolist()


@pytest.mark.parametrize(("start", "is_zero"), [(None, True), ("random", False)])
def test_training_on_images_starts_from_zero_unless_told_otherwise(start, is_zero):
    problem = prepare(Experiment(DIGITS, Features(tuple(range(64)))).selection)
    first = next(filter(None, train(problem, Model(start=start), 0)))
    assert first.weights.any() != is_zero


@pytest.mark.parametrize(("blank", "full"), [(0, 255), (255, 0), (-1, 1)])
def test_the_pen_takes_its_ink_and_its_width_from_the_images(blank, full):
    image = np.full((1, 28, 28), float(blank))
    image[0, 4:24, 12:15] = full  # Its area is 60, and its outline 46.
    pen = Pen.like(image)
    assert (pen.blank, pen.full, pen.extent) == (blank, full, (12, 4, 15, 24))
    assert pen.width == pytest.approx(120 / 46, rel=0.02)
    drawn = pen.drawn(pen.sheet(28, ()), np.array([13.5, 5]), np.array([13.5, 23]))
    assert (drawn[5:23] == image[0, 5:23]).all()


def test_a_stroke_fades_at_its_edge_and_the_eraser_takes_all_of_it():
    pen, ends = Pen(0, 16, 1.5, 1, True, (0, 0, 4, 4)), np.array([(1.5, 0), (1.5, 4)])
    drawn = pen.drawn(pen.sheet(4, ()), *ends)
    assert drawn.tolist() == [[4, 16, 4, 0]] * 4
    assert not pen.erased(drawn, *ends).any()


def test_a_drawing_holds_only_ordinary_numbers():
    with pytest.raises(BadInput, match="drawing"):
        View(drawing=(float("nan"),) * 16)
