"""What is painted, read back from the pixels and compared with the prediction rule."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.decision import AT_ZERO
from playground.core.experiment import Experiment
from playground.core.geometry.polygons import plane_in_cube
from playground.core.models.algorithms import ALGORITHMS
from playground.core.scene import PICTURES, Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from playground.session.frame import fresh_frame
from playground.session.text import figures, headline, probe
from playground.session.text.narration import narrate
from playground.ui.base.glyphs import Glyph
from playground.ui.base.theme import LIGHT
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.equations import paint_equations
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout
from playground.ui.pictures.score_maps import score_map_over
from tests.ui.scenes import CIRCLES, CROSSES, XOR, scene

pytestmark = pytest.mark.usefixtures("qapp")
AREA = QRectF(0, 0, 880, 460)
IRIS = BUILT_IN["iris"].load()


def painted(shown, highlights=None):
    plot_layout, pixels = staged(shown, highlights)
    return plot_layout.main, pixels


def staged(shown, highlights=None):
    frame = finish(fresh_frame(shown))
    plot_layout = PlotLayout(frame, AREA, LIGHT, highlights or Highlights())
    image = QImage(880, 500, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.paper))
    with QPainter(image) as painter:
        renderer = Renderer(painter, LIGHT)
        plot_layout.paint(renderer)
        paint_equations(renderer, frame, QRectF(0, 460, 880, 40))
    return plot_layout, np.frombuffer(image.constBits(), np.uint8).reshape(500, 880, 4)[
        ..., 2::-1
    ].copy()


def tint(color):
    return 255 - 0.12 * (255 - np.array(QColor(color).getRgb()[:3]))


@pytest.mark.parametrize(
    "experiment",
    [
        scene().experiment,
        Experiment(IRIS, Features((2, 3))),
        Experiment(IRIS, Features((2, 3, 0, 1))),
        Experiment(IRIS, Features((2,))),
        Experiment(BUILT_IN["rings"].load(), Features(lift="radius")),
        Experiment(BUILT_IN["five-classes"].load(), Features(lift="poly2")),
        scene([[(x + 1e9, y * 1e-9) for x, y in group] for group in (CROSSES, CIRCLES)]).experiment,
    ],
    ids=["line", "regions", "slice", "number line", "curve", "curved regions", "far away"],
)
def test_every_tinted_pixel_has_the_color_of_its_predicted_class(experiment):
    picture, pixels = painted(Scene(experiment))
    plot, state = picture.plot.toRect(), picture.state
    y, x = np.mgrid[plot.top() + 2 : plot.bottom() - 30 : 3, plot.left() + 2 : plot.right() - 2 : 3]
    values = picture.axes.values(np.column_stack([x.ravel(), y.ravel()]) + 0.5)
    predicted = AT_ZERO.predict(state.weights, state.completed(values[:, : picture.shown]))
    tints = np.array([tint(color) for color in state.region_colors])
    distances = np.abs(pixels[y, x].reshape(-1, 1, 3) - tints).max(axis=2)
    plain = distances.min(axis=1) < 1.5
    assert plain.mean() > 0.7
    assert np.array_equal(distances.argmin(axis=1)[plain], predicted[plain])


def test_the_maximum_margin_is_drawn_through_the_origin_at_a_true_right_angle():
    picture, pixels = painted(scene(algorithm="max-margin"))
    for place in ((0, 0), (-1, 2), (1, -2)):
        x, y = picture.axes.place(np.array(place, float)).astype(int)
        assert tuple(pixels[y, x]) == QColor(LIGHT.ink).getRgb()[:3]
    assert picture.axes.scale[0] == -picture.axes.scale[1]
    train = picture.state.problem.train
    assert train.X[picture.state.supports(train)].tolist() == [[-2, 2], [-1, 0], [0, 2]]


def test_edge_on_the_plane_is_a_line_with_each_predicted_class_on_its_side():
    experiment = Experiment(IRIS.hide_class(0), Features((1, 2, 3)))
    picture, _ = painted(Scene(experiment, View("3d")))
    picture, _ = painted(Scene(experiment, View("3d", **picture.edge_on())))
    camera, weights, train = picture.camera, picture.state.weights, picture.state.problem.train
    outline = camera.project(plane_in_cube(camera.cube_weights(weights)[0]))
    _, spreads, directions = np.linalg.svd(outline - outline[0])
    assert spreads[1] < 1e-6
    sides = (picture.place(train) - outline[0]) @ directions[1] > 0
    assert len(set(zip(sides, AT_ZERO.predict(weights, train.X), strict=True))) == 2


def test_in_the_score_view_exactly_the_wrong_points_lie_left_of_zero():
    picture, _ = painted(Scene(Experiment(IRIS, Features((0, 1, 2, 3))), View("score")))
    left = picture.place(picture.state.problem.train)[:, 0] < picture.axes.place(np.zeros(2))[0]
    assert left.sum() == picture.state.fit.step.errors > 0


def test_each_wall_between_regions_is_drawn_once_so_that_dashes_stay_dashes():
    picture, _ = painted(Scene(Experiment(IRIS, Features((2, 3)))))
    field = score_map_over(picture.state, picture.axes, picture.plot, 2)
    edges = [e for wall in field.boundary(picture.state.weights) for e in pairwise(wall)]
    assert sum(picture.plot.contains(*((a + b) / 2)) for a, b in edges) == 3


def test_pointing_at_a_class_shows_its_two_class_problem_alone():
    picture, _ = painted(Scene(Experiment(IRIS, Features((2, 3)))), Highlights(solo=0))
    assert picture.state.weights == pytest.approx(np.array([[-2.593, -1.077, 7.834]]), abs=0.01)
    assert not picture.state.wrong(picture.state.problem.train).any()


@pytest.mark.parametrize(
    ("shown", "note"),
    [
        (scene(XOR), "w = 0"),
        (scene(view=View(box=((50, 60), (50, 60)))), "off screen"),
        (Scene(Experiment(IRIS, Features((0, 1, 2, 3)))), "A slice"),
        (Scene(Experiment(generate(30_000, 2, 1.0, 0, 0))), "sample of 10,000"),
    ],
)
def test_what_a_picture_cannot_show_it_says(shown, note):
    assert note in " ".join(staged(shown)[0].notes())


@pytest.mark.parametrize("count", [400, 5_000, 30_000])
def test_at_any_number_of_points_a_lone_one_is_drawn_in_its_place_and_color(count):
    dataset = generate(count, 2, 0.5, 0, 0).add([(9.0, 2.0)], (0, 1), 1)
    picture, pixels = painted(Scene(Experiment(dataset)))
    x, y = picture.axes.place(np.array([9.0, 2.0])).astype(int)
    around = pixels[y - 5 : y + 6, x - 5 : x + 6].reshape(-1, 3).astype(int)
    assert (around[:, 0] - around[:, 2]).max() > 90


def test_the_probe_adds_up_the_score_and_gives_a_probability_only_where_there_is_one():
    frame = finish(fresh_frame(scene(algorithm="perceptron")))
    reading = probe.at_place(frame.selected, np.array([1.5, -1.0]))
    assert reading == probe.Reading("4 × 1.5 + 2 × (−1) + 0 = 4", "positive, so B", 1)
    frame = finish(fresh_frame(scene(start=(1.0, 0.0, 0.0), step=0)))
    assert probe.at_place(frame.selected, np.array([-1.0, 0])).conclusion.endswith("P(B) = 0.269")


def test_all_32_classes_differ_by_shape_alone():
    sprites = {bytes(Glyph(style, "black", 6).sprite(1).constBits()) for style in range(32)}
    assert len(sprites) == 32


def _scaled(factor):
    return [[(x * factor, y * factor) for x, y in group] for group in (CROSSES, CIRCLES)]


HARD = {
    "empty": Dataset.blank(),
    "one class": scene([CROSSES]).experiment.dataset,
    "identical": scene([[(1, 1)] * 3, [(1, 1)] * 2]).experiment.dataset,
    "tiny": scene(_scaled(1e-12)).experiment.dataset,
    "huge": scene(_scaled(1e12)).experiment.dataset,
    "32 classes": generate(96, 32, 1.0, 0, 0).rename_class(0, "long " * 200),
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", HARD)
def test_hard_data_is_drawn_and_explained_without_nan(name, algorithm):
    model = scene(algorithm=algorithm, max_steps=60).experiment.models[0]
    for k, (features, lift) in enumerate((((0, 1), "none"), ((0,), "none"), ((0, 1), "radius"))):
        experiment = Experiment(HARD[name], Features(features, lift), (model,))
        for kind in PICTURES if name != "32 classes" else PICTURES[k : k + 1]:
            view = View(kind, proof=True, shading=True, best_line=True)
            picture, _ = painted(replace(Scene(experiment, view), step=[None, 1, None][k]))
            frame = picture.state.frame
            words = f"{figures.description(frame)} {headline.details(frame)}".lower()
            assert narrate(frame).text
            assert " nan" not in words
            assert " inf" not in words
            picture.locate(QPointF(400, 200))
