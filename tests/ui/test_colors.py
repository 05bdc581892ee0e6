"""A class's color means that class, and the marks around points can be told apart."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.samples import generate
from playground.session.frame import fresh_frame
from playground.ui.base.theme import DARK, LIGHT
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout
from tests.ui.scenes import CIRCLES, CROSSES, scene
from tests.ui.test_access import lab, linear

pytestmark = pytest.mark.usefixtures("qapp")
THEMES = pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])


def channels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return pixels[..., 2::-1].astype(int)


def painted(shown, colors):
    plot_layout = PlotLayout(
        finish(fresh_frame(shown)), QRectF(0, 0, 880, 460), colors, Highlights()
    )
    image = QImage(880, 460, QImage.Format.Format_RGB32)
    image.fill(QColor(colors.paper))
    with QPainter(image) as painter:
        plot_layout.paint(Renderer(painter, colors))
    return plot_layout.main, channels(image)


def greens(pixels):
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return np.count_nonzero((green > red + 25) & (green > blue + 25))


@THEMES
def test_nothing_else_comes_near_a_class_color(colors):
    others = {colors.tone(name) for name in ("good", "bad", "muted", "plain")}
    others |= {colors.accent, colors.good, colors.bad, colors.mistake, colors.speck, *colors.models}
    for other in others:
        for own in colors.classes:
            assert np.linalg.norm(lab(linear(other)) - lab(linear(own))) > 28, (other, own)


@THEMES
@pytest.mark.parametrize("points", [150, 500, 2_000, 10_000, 30_000])
def test_mistakes_of_two_classes_show_in_yellow_and_never_in_green(colors, points):
    picture, pixels = painted(Scene(Experiment(generate(points, noise=1.6))), colors)
    yellow = QColor(colors.mistake if points < 600 else colors.speck).getRgb()[:3]
    mistakes = picture.state.wrong(picture.state.problem.train.sample).sum()
    assert np.count_nonzero((pixels == yellow).all(axis=2)) > 2 * mistakes > 10
    assert greens(pixels) <= 5


@pytest.mark.parametrize("panel", ["errors", "landscape", "choose"])
def test_a_window_without_a_green_class_has_no_green(launch, panel):
    view = View(panel=panel, proof=True, best_line=True)
    user = launch(scene(view=view))
    assert "Separable" in user.window.plot.pill.verdict.accessibleName()
    assert greens(channels(user.settle().window.grab().toImage())) == 0


def test_the_verdict_names_setosa_in_no_class_color(launch):
    pill = launch(Scene(Experiment(BUILT_IN["iris"].load(), Features((2, 3))))).window.plot.pill
    assert pill.verdict.accessibleName().startswith("setosa separates")
    assert f'color: {LIGHT.ink}; font-weight: 600; white-space: pre-wrap">setosa' in (
        pill.verdict.text()
    )


@THEMES
@pytest.mark.parametrize(("algorithm", "ringed"), [("svm", True), ("logistic", False)])
def test_a_mistake_has_a_ring_around_its_disc_only_as_a_support_vector(colors, algorithm, ringed):
    picture, pixels = painted(scene(([*CROSSES, (4.5, 2)], CIRCLES), algorithm), colors)
    x, y = picture.axes.place(np.array([4.5, 2])).astype(int)
    disc, renderer = (QColor(color).getRgb()[:3] for color in (colors.mistake, colors.ink))
    assert tuple(pixels[y, x - 9]) == disc
    beyond = np.abs(pixels[y, x - 17 : x - 14] - renderer).max(axis=1).min()
    assert (beyond < 90) == ringed
