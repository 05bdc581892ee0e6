"""The words and segments that pictures draw beside the points."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.lessons import built_in_lessons
from playground.files.lessons.lesson_file import read_lesson
from playground.session.text.formatting import weight_names
from playground.ui.base.theme import LIGHT, faded
from playground.ui.drawing.renderer import Renderer
from tests.ui.test_pictures import painted

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def written(monkeypatch):
    """The area of each text that is drawn."""
    areas, draw = {}, Renderer.text

    def text(self, words, *args, **options):
        areas[words] = draw(self, words, *args, **options)
        return areas[words]

    monkeypatch.setattr(Renderer, "text", text)
    return areas


def page(name, index):
    path = next(each.path for each in built_in_lessons() if name in each.path.name)
    shown = finish(read_lesson(path)).pages[index]
    return replace(shown.end_scene, view=replace(shown.scene.view, **shown.reveal))


@pytest.mark.parametrize(("name", "index"), [("score-to-probability", 1), ("number-or-class", 2)])
def test_a_prediction_covers_neither_the_points_nor_the_threshold(written, name, index):
    picture, _ = painted(page(name, index))
    captions = [area for text, area in written.items() if " · P(" in text or "price: " in text]
    labels = [area for text, area in written.items() if text.startswith("threshold")]
    assert len(captions) == len(picture.state.problem.unlabeled)
    for caption in captions:
        assert not any(map(caption.intersects, labels))
        places = picture.place(picture.state.problem.train)
        assert not any(caption.contains(QPointF(*xy)) for xy in places)


def test_only_the_setting_is_called_the_threshold(written):
    painted(page("coin-sorter", 0))
    assert "cut point 19" in written and not any("threshold" in text for text in written)
    painted(page("score-to-probability", 0))
    assert "threshold 0.5, at hours = 4.25" in written


def test_the_probability_in_the_cube_has_ticks_where_the_points_stand(written):
    painted(page("score-to-probability", 2))
    assert "1.0" in written


@pytest.mark.parametrize(
    ("columns", "picture"), [((2,), "2d"), ((2, 3), "3d"), ((2,), "fit"), ((2,), "residuals")]
)
def test_held_out_points_have_gray_residuals(monkeypatch, columns, picture):
    drawn = []
    monkeypatch.setattr(Renderer, "segments", lambda _, *args: drawn.append(args))
    models = (Model("least-squares", "none"),)
    experiment = Experiment(BUILT_IN["diabetes"].load(), Features(columns), models, test_share=0.5)
    monkeypatch.setattr("playground.ui.pictures.regression.fit.MAX_SQUARES", 300)
    shown, _ = painted(Scene(experiment, View(picture, box=())))
    (ends,) = (args[0] for args in drawn if args[1] == faded(LIGHT.muted, 0.35))
    assert np.allclose(ends[:, 0], shown.place(shown.state.problem.test))
    assert np.allclose(ends[:, 0, 0], ends[:, 1, 0])


@pytest.mark.parametrize(("data", "column"), [("loans", 0), ("iris", 2)])
def test_a_class_mean_stands_among_its_points_under_the_s_curve(monkeypatch, data, column):
    drawn = []
    monkeypatch.setattr(Renderer, "marks", lambda _, xy, glyph, area: drawn.append((xy, glyph)))
    models = (Model().switched_to("lda"),)
    picture, _ = painted(Scene(Experiment(BUILT_IN[data].load(), Features((column,)), models)))
    train, count = picture.state.problem.train, len(picture.state.problem.classes)
    means = [xy[0] for xy, glyph in drawn if len(xy) == 1 and glyph.radius == 7]
    centers = [picture.place(train)[train.y == k].mean(axis=0) for k in range(count)]
    assert np.allclose(means, centers, atol=6)


def test_a_lifted_weight_is_named_as_in_the_equation():
    picture, _ = painted(page("too-close-a-fit", 1))
    assert weight_names(picture.state.problem)[:3] == ("area (m²)", "area²", "area³")


@pytest.mark.parametrize("size", [(520, 460), (880, 460), (1500, 800)])
def test_the_answer_that_promises_the_planes_edge_shows_it(monkeypatch, size):
    monkeypatch.setattr("tests.ui.test_pictures.AREA", QRectF(0, 0, *size))
    shown = page("line-plane-hyperplane", 1)
    angles = {"yaw": shown.view.yaw, "pitch": shown.view.pitch}
    assert painted(shown)[0].edge_on() == pytest.approx(angles, abs=0.2)
