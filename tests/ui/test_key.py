"""The key to the marks, on states whose marks are known by hand."""

import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from playground.core.data.features import Features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.session import edits
from playground.session.frame import fresh_frame
from playground.ui.base.theme import LIGHT
from playground.ui.drawing.key import Entry, Key, Stroke, any_crosses
from playground.ui.drawing.key_column import KeyColumn
from playground.ui.drawing.renderer import Renderer
from playground.ui.menus.marks import has_unclaimed
from playground.ui.pictures import meanings
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout
from tests.datasets import dataset_of
from tests.ui.scenes import CIRCLES, CROSSES, XOR, scene

pytestmark = pytest.mark.usefixtures("qapp")
PLAIN = {"A", "B", "Predicted class", "The boundary"}
WRONG, NEXT = "Classified wrong", "The next step uses this point"
BANDED = {"A", "B", "Predicted class, paler inside the margins", "The boundary", meanings.MARGINS}
RESIDUAL = "Residual: from a point to its prediction"
LINE = [[(-2,), (-1,)], [(1,), (2,)]]
SPACE = [[(x, y, x * y) for x, y in group] for group in (CROSSES, CIRCLES)]
STRAY = CROSSES, [*CIRCLES, (-2, 0)]


def changed(shown, **fields):
    return replace(shown, experiment=replace(shown.experiment, **fields))


def prices(view=None, **columns):
    dataset = dataset_of("price", TargetKind.NUMBER, **columns)
    features = Features(tuple(range(len(columns) - 1)))
    return Scene(Experiment(dataset, features, (Model("least-squares", "none"),)), view or View())


class Watchful(Key):
    """Also remembers who drew without giving a meaning."""

    def __init__(self):
        super().__init__()
        self.depth, self.unexplained = 0, set()

    @contextmanager
    def meaning(self, words):
        self.depth += 1
        with super().meaning(words):
            yield
        self.depth -= 1

    def note(self, ink, in_sight):
        self._watch()
        super().note(ink, in_sight)

    def note_markers(self, inks, in_sight):
        self._watch()
        super().note_markers(inks, in_sight)

    def _watch(self):
        call, method = sys._getframe(2), ""
        while Path(call.f_code.co_filename).name == "renderer.py":
            call, method = call.f_back, call.f_code.co_name
        if not self.depth and method != "text":
            self.unexplained.add(f"{Path(call.f_code.co_filename).stem}.{call.f_code.co_name}")


def painted(shown, key, vector=False):
    layout = PlotLayout(finish(fresh_frame(shown)), QRectF(0, 0, 880, 460), LIGHT, Highlights())
    image = QImage(880, 460, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.paper))
    with QPainter(image) as painter:
        layout.paint(Renderer(painter, LIGHT, vector=vector, key=key))
    return image


def words_of(shown):
    painted(shown, key := Watchful(), vector=True)
    # Axes, the box around the perceptron's sum and the scale of weights have words of their own.
    labeled = "axes.", "camera.", "vector_sum.draw_vector_sum", "shades.draw_framed"
    assert not [name for name in key.unexplained if not name.startswith(labeled)]
    painted(shown, on_screen := Key())
    assert on_screen.entries == key.entries
    return {entry.words for entry in key.entries}


CASES = {
    "no points": (Scene(), set()),
    "all right": (scene(), PLAIN),
    "one wrong": (scene(STRAY), PLAIN | {WRONG}),
    "the wrong one out of sight": (
        scene(STRAY, view=View(box=((1.5, 3.5), (-2, 2.5)), shared_scale=False)),
        {"B", "Predicted class"},
    ),
    "coinciding": (scene((CROSSES, CIRCLES + CIRCLES[:1])), PLAIN | {"That many points coincide"}),
    "held out": (changed(scene(), test_share=0.34), PLAIN | {"Held out for testing"}),
    "no slack": (scene(algorithm="svm", C=1000.0), BANDED | {"Support vector"}),
    "slack": (scene(STRAY, "svm"), BANDED | {"Support vector", meanings.SLACK, WRONG}),
    "slack off": (scene(STRAY, "svm", View(slack=False)), BANDED | {"Support vector", WRONG}),
    "arrow": (scene(view=View(normal=True)), PLAIN | {"w: the way the score rises"}),
    "best line": (scene(view=View(best_line=True)), PLAIN | {"A line with the fewest errors"}),
    "gap": (
        scene(view=View(proof=True)),
        PLAIN - {"Predicted class"}
        | {meanings.SWEPT, meanings.HULL, "A point of the proof", "The gap between the hulls"},
    ),
    "overlap": (
        changed(scene(XOR, view=View(proof=True, selected=OWN_LINE)), line=(1.0, 0.0, 0.0)),
        {"A", "B", "Predicted class", "Your line", "w: the way the score rises", WRONG}
        | {meanings.HULL, "A point of the proof", "A point in both hulls"},
    ),
    "means": (scene(algorithm="lda", step=1), {"A", "B", "The mean of a class"}),
    "ellipses": (
        scene(algorithm="lda", step=2),
        {"A", "B", "The mean of a class", "One standard deviation", "Two standard deviations"},
    ),
    "S-curve": (
        scene(LINE),
        PLAIN | {"The probability", meanings.THRESHOLD, "Where the curve meets the threshold"},
    ),
    "number line": (scene(LINE, "svm", C=1000.0), BANDED | {"The score", "Support vector"}),
    "score": (
        scene(algorithm="svm", C=1000.0, view=View("score")),
        PLAIN | {meanings.MARGINS, "Support vector"},
    ),
    "cube": (
        scene(SPACE, view=View("3d")),
        {"A", "B", "The boundary, tinted like the class behind it"},
    ),
    "score plane": (
        scene(view=View("3d")),
        {"A", "B", "Predicted class", "The boundary on the floor"}
        | {"The score, as a height", "From a point to its score"},
    ),
    "squares": (
        prices(View(squares=True), x=[0, 1, 2], price=[0, 3, 3]),
        {"A point", "The prediction", RESIDUAL, "The square of a residual"},
    ),
    "an exact fit": (prices(x=[0, 1, 2], price=[1, 2, 3]), {"A point", "The prediction"}),
    "asked": (
        prices(x=[0, 1, 2, 1.5], price=[1, 2, 3, None]),
        {"A point", "The prediction", "A point without a label"},
    ),
    "plane": (
        prices(View("3d"), x=[0, 1, 0, 1], z=[0, 0, 1, 1], price=[0, 1, 1, 5]),
        {"A point", "The prediction", RESIDUAL},
    ),
    "against true": (
        prices(View("fit"), x=[0, 1, 2], price=[0, 3, 3]),
        {"A point", RESIDUAL, "Where a prediction is exactly right"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_key_has_exactly_the_marks_in_sight(case):
    shown, expected = CASES[case]
    assert words_of(shown) == expected


def test_unclaimed_points_are_marked_on_request_where_each_class_has_its_own_model():
    row = [[(x + dx, y) for dx in (0, 1) for y in (0, 1)] for x in (-6, 0, 6)]
    words, asked = "Unclaimed: no class’s score is above 0", View(unclaimed=True)
    assert words in words_of(scene(row, view=asked)) - words_of(scene(row))
    together = Model(multiclass="softmax")
    for other in (changed(scene(row, view=asked), models=(together,)), scene(view=asked)):
        assert words not in words_of(other)
        assert not has_unclaimed(other.experiment, asked)
    assert has_unclaimed(scene(row).experiment, asked)


def test_the_perceptrons_marks_go_when_it_has_finished():
    passing = {NEXT, "The next update, as a sum of arrows", meanings.EARLIER}
    assert passing <= words_of(scene(algorithm="perceptron", step=1, start=(0.5, -3.0, 0.0)))
    assert words_of(scene(algorithm="perceptron")) == PLAIN


def test_compared_models_go_by_their_names():
    models = Model(C=1.0), Model(C=0.01)
    first, second = sorted(words_of(changed(scene(), models=models)) - PLAIN - {WRONG})[-2:]
    assert "0.01" in first and "Logistic" in second and "0.01" not in second


@pytest.mark.parametrize("picture", ["2d", "3d", "score"])
@pytest.mark.parametrize("algorithm", ["logistic", "svm", "max-margin", "lda", "perceptron"])
@pytest.mark.parametrize("features", [(2,), (2, 3), (0, 2, 3)])
def test_no_picture_draws_a_mark_without_a_meaning(features, algorithm, picture):
    model = replace(Model().switched_to(algorithm), max_steps=20)
    experiment = Experiment(BUILT_IN["iris"].load(), Features(features), (model,), test_share=0.2)
    view = View(picture, proof=True, shading=True, normal=True)
    words = words_of(Scene(experiment, view, 3))
    assert "setosa" in words or (algorithm, picture) == ("max-margin", "score")  # No solution.


def test_images_have_a_key():
    dataset = BUILT_IN["digits"].load()
    experiment = Experiment(
        dataset, Features(dataset.usual_features), (Model().switched_to("lda"),)
    )
    idle = {"Template: a weight for each pixel", WRONG}
    assert words_of(Scene(experiment, View("images"))) == idle
    drawn = {"The drawing", "Around the highest score", "The drawing’s score, from 0 in the middle"}
    assert words_of(Scene(experiment, View("images", drawing=(8.0,) * 64))) == idle | drawn


def test_a_sample_has_the_ink_of_its_mark_and_keeping_a_key_changes_no_pixel():
    shown = scene(STRAY, "svm")
    key = Key()
    assert painted(shown, key) == painted(shown, None)
    samples = {entry.words: entry.samples for entry in key.entries}
    assert samples[WRONG][0][-1].fill == LIGHT.mistake
    ((margin,),) = samples[meanings.MARGINS]
    assert QColor(margin.color) == QColor(LIGHT.muted) and margin.dashes


def test_a_line_that_passes_a_corner_is_not_in_sight():
    area, starts = QRectF(0, 0, 10, 10), np.array([[-5.0, 4.0]])
    assert not any_crosses(starts, np.array([[4.0, -5.0]]), area)
    assert any_crosses(starts, np.array([[15.0, 6.0]]), area)


def test_entries_hold_their_rows_in_playback():
    a, b, c = (Entry(words, ((Stroke("black", 1),),)) for words in "abc")
    column = KeyColumn()
    column.show((a, b), "run", hold=True)
    column.show((c, b), "run", hold=True)
    assert column.rows == ["a", "b", "c"] and set(column.entries) == {"b", "c"}
    column.show((c, b), "run")
    assert column.rows == ["b", "c"]


@pytest.mark.parametrize("presenting", [False, True])
def test_one_click_opens_the_key_beside_the_plot_and_another_closes_it(launch, presenting):
    user = launch(scene(STRAY))
    plot = user.window.plot
    user.window.present(presenting)
    assert user.settle().window.plot.key.isHidden()
    place = plot.key_link.mapTo(plot, plot.key_link.rect().center())
    user.click(plot, place)
    user.settle().until(lambda: plot.key.column.entries)
    assert set(plot.key.column.entries) == PLAIN | {WRONG}
    assert plot.key.isVisible() and not plot.key.geometry().intersects(user.canvas.geometry())
    before = user.canvas.geometry()
    user.key("Home")
    assert user.settle().canvas.geometry() == before
    user.click(plot, place)
    assert user.settle().window.plot.key.isHidden() and len(user.dataset) == 13
    user.window.present(False)


def test_the_link_is_there_without_a_verdict_but_not_without_points(launch):
    user = launch(Scene())
    assert user.window.plot.key_link.isHidden()
    edits.show_built_in(user.session, "houses")
    assert user.settle().window.plot.pill.isHidden() and user.window.plot.key_link.isVisible()
