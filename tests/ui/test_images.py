"""The Images view, on 4 × 4 images whose weights and scores are known by hand."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.run import Ending, Outcome, Run, Step
from playground.core.scene import Scene, View
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.json_format.scene_json import scene_from_json
from playground.files.saved import save_scene
from playground.session import edits
from playground.session.drawn_image import DrawnImage
from playground.session.frame import fresh_frame
from playground.session.text import figures, images
from playground.ui.base import theme
from playground.ui.dialogs.preview_content import read_for_preview
from playground.ui.export.headless import export_picture
from playground.ui.pictures.images.shades import weight_reach
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout
from tests.scenes import load_scene
from tests.ui.driver import RIGHT

NAMES = [f"pixel{k}" for k in range(16)]
# An upright bar of ink 2 in each of the first three columns.
BARS = [np.tile(2.0 * np.eye(4)[column], 4) for column in range(3)]


def bars(labels=(0, 1, 2, 2), columns=(0, 1, 2, 0), drawing=(), **model):
    """The last image is the first one again, under another label."""
    dataset = Dataset.of(
        "Bars", NAMES, "ABC"[: max(labels) + 1], [BARS[c] for c in columns], labels
    )
    experiment = Experiment(dataset, Features(tuple(range(16))), (Model(**model),))
    return Scene(experiment, View("images", drawing=tuple(drawing)))


def by_hand(scene, *weights, errors=1):
    """A frame whose run has these weights."""
    frame = finish(fresh_frame(scene))
    steps = [Step(np.array(w, dtype=float), 0, errors) for w in weights]
    return replace(frame, runs=(Run(steps, Outcome(Ending.CONVERGED)),))


# Each class has ¼ on its own bar, and B has b = −1.
WEIGHTS = np.column_stack([np.array(BARS) / 8, [0, -1, 0]])


def picture_of(frame, size=(880, 460), **highlights):
    return PlotLayout(frame, QRectF(0, 0, *size), theme.LIGHT, Highlights(**highlights)).main


def spot(area, x, y, side=4):
    return (area.topLeft() + QPointF(x, y) * area.width() / side).toPoint()


def test_a_drawing_gets_the_scores_and_the_probability_worked_out_by_hand(qapp):
    frame = by_hand(bars(drawing=BARS[1], multiclass="softmax"), WEIGHTS)
    drawn = images.on_the_pad(frame)
    assert images.score_figures(drawn) == ["0", "1", "0"]
    assert images.answer(drawn) == ("says B", "P(B) = 0.576")  # e / (e + 2)
    assert images.equation(frame, "f(x)") == "score of B = Σ weight × pixel + b = 2 − 1 = 1"
    assert "Of the drawing, the model says B, P(B) = 0.576" in figures.description(frame)
    picture = picture_of(frame)
    reading = picture.reading_at(QPointF(spot(picture.templates[1], 1.5, 2.5)))
    assert reading == "pixel9: weight 0.25 × 2 adds 0.5"


def test_without_a_drawing_of_the_right_size_the_equation_is_one_line_for_all(qapp):
    frame = by_hand(bars(drawing=[1.0] * 25), WEIGHTS)
    assert images.equation(frame, "") == "each class’s score = Σ weight × pixel + b, over 16 pixels"


def test_two_classes_have_one_template_and_follow_the_threshold(qapp):
    scene = bars((0, 1), (0, 1), BARS[1])
    frame = by_hand(scene, WEIGHTS[1:2], errors=0)
    assert len(picture_of(frame).templates) == 1
    assert images.directions(frame.problem) == ("for A", "for B")
    assert images.answer(images.on_the_pad(frame)) == ("says B", "P(B) = 0.731")
    strict = frame.experiment.with_thresholds(frame.experiment.thresholds.moved_to(0.9, True))
    drawn = images.on_the_pad(replace(frame, experiment=strict))
    assert images.answer(drawn) == ("says A", "P(A) = 0.269")


def test_a_number_has_one_template_and_its_largest_misses(qapp):
    scene = bars((0, 1, 2), (0, 1, 2), BARS[1])
    table = scene.experiment.dataset.table
    label = replace(table[0], name="height", cells=np.array([0.0, 1.0, 4.0]))
    dataset = Dataset.labeled("Bars", table.with_column(16, label), 16, TargetKind.NUMBER)
    model = Model().for_target(TargetKind.NUMBER)
    experiment = replace(scene.experiment, dataset=dataset, models=(model,))
    frame = by_hand(replace(scene, experiment=experiment), WEIGHTS[1:2])
    assert images.answer(DrawnImage.of(frame.selected, frame.view.drawing)) == ("says 1", "")
    strip = picture_of(frame).examples
    assert strip.heading == "The largest training misses"
    assert strip.captions[:2] == [("is 4,", "says −1"), ("is 0,", "says −1")]


def test_the_small_images_are_the_mistakes_or_those_of_a_picked_cell(qapp):
    frame = by_hand(bars(), WEIGHTS)
    strip = picture_of(frame).examples
    assert (strip.heading, strip.captions) == ("The training mistake", [("is C,", "says A")])
    strip = picture_of(frame, cell=(1, 1)).examples
    assert strip.heading == "Training images of B predicted as B"
    assert strip.images.ravel().tolist() == BARS[1].tolist()
    assert picture_of(frame, cell=(0, 1)).examples.heading == "Found no image of A predicted as B"
    flawless = picture_of(by_hand(bars((0, 1, 2), (0, 1, 2)), WEIGHTS, errors=0)).examples
    assert flawless.heading == "No mistakes. Some of the training images"


def test_the_scale_shows_the_first_steps_and_does_not_follow_a_jump(qapp):
    sizes = [0, *range(1, 33)]
    sizes[20] = 500
    frame = by_hand(bars(), *(size * WEIGHTS for size in sizes))
    reaches = [weight_reach(frame.at(step).selected) for step in range(1, 33)]
    assert reaches[-1] == 8 and 0.25 / reaches[0] > 0.25
    assert all(old <= new <= 1.5 * old for old, new in pairwise(reaches))


def test_a_template_is_violet_for_and_gray_against_in_the_order_of_the_table(launch):
    user = launch(bars((0, 1), (0, 1)))
    place, shot = user.canvas.plot_layout.main.templates[0], user.canvas.grab().toImage()
    colors = theme.current()
    for x, color in enumerate((colors.against, colors.accent, colors.paper, colors.paper)):
        found, wanted = shot.pixelColor(spot(place, x + 0.5, 2.5)), QColor(color)
        assert found.getRgb() == pytest.approx(wanted.getRgb(), abs=8)


def test_the_mouse_draws_erases_and_clears_and_leaves_the_points_alone(launch):
    user = launch(bars())
    before, pad = user.session.experiment, user.canvas.plot_layout.main.pad
    buttons, way = user.window.plot.pad_buttons, (spot(pad, 1.5, 0.5), spot(pad, 1.5, 3.5))
    assert not (user.window.toolbar.clear.isVisible() or user.window.plot.pill.isVisible())
    user.press(user.canvas, way[0])
    user.move(user.canvas, way[1])
    assert user.frame.view.drawing == tuple(BARS[1])
    assert images.answer(images.on_the_pad(user.frame))[0] == "says B"
    user.release(user.canvas, way[1])
    user.drag(user.canvas, *way, button=RIGHT)
    assert user.frame.view.drawing == ()
    user.drag(user.canvas, *way)
    user.click(buttons.erase)
    user.click(user.canvas, way[0])
    assert np.reshape(user.frame.view.drawing, (4, 4))[:, 1].tolist() == [0, 2, 2, 2]
    user.click(buttons.clear)
    assert user.frame.view.drawing == () and not buttons.erase.isChecked()
    user.click(user.canvas, user.canvas.plot_layout.main.templates[0].center().toPoint())
    assert user.session.experiment is before and not user.failures


def test_a_click_puts_a_mistake_on_the_pad(launch):
    user = launch(bars())
    user.click(user.canvas, user.canvas.plot_layout.main.examples.places[0].center().toPoint())
    assert user.frame.view.drawing == tuple(BARS[0])


def test_the_keyboard_draws_fetches_a_mistake_and_clears(launch):
    user = launch(bars())
    user.canvas.setFocus()
    user.key("Return", "Left", "Left", "Down", "Return", *["Down"] * 5, "Return", *["Right"] * 5)
    assert np.flatnonzero(user.frame.view.drawing).tolist() == [9, 13]
    user.key("N", "Return")
    assert user.frame.view.drawing == tuple(BARS[0])
    user.key("Del")
    assert user.frame.view.drawing == () and len(user.dataset) == 4


def test_pointing_at_a_mark_shows_its_image(launch):
    user = launch(replace(bars(), view=View("score")))
    before = user.canvas.grab().toImage()
    user.move(user.canvas, user.pixel_of_row(1) + QPoint(1, 0))
    user.move(user.canvas, user.pixel_of_row(1))
    after, ink = user.settle().canvas.grab().toImage(), QColor(theme.current().ink).rgb()
    counts = [np.count_nonzero(np.frombuffer(s.bits(), np.uint32) == ink) for s in (before, after)]
    assert counts[1] - counts[0] > 0.9 * 21 * 84  # A bar, a quarter as wide as the image.
    point = user.frame.problem.train.pick([1])
    assert images.point_name(user.frame.selected, point, "id 7") == "id 7: is B, says B"


def test_a_drawn_seven_is_recognized_among_the_digits(launch):
    user = launch()
    edits.show_built_in(user.session, "digits")
    user.session.seek(None)
    pad = user.settle().canvas.plot_layout.main.pad
    user.drag(user.canvas, *(spot(pad, x, y, 8) for x, y in ((2, 0.6), (6, 0.6), (3.3, 7.5))))
    assert images.answer(images.on_the_pad(user.frame))[0] == "says 7"
    assert [chip.tag or chip.text() for chip in user.window.toolbar.chips.chips][:3] == [*"012"]


@pytest.mark.parametrize("classes", [2, 10, 32])
@pytest.mark.parametrize("size", [(880, 460), (290, 400), (440, 190), (1800, 900)])
def test_the_parts_stay_in_the_picture_and_apart(qapp, classes, size):
    values, names = np.random.default_rng(0).random((32, 16)), [*map(str, range(classes))]
    dataset = Dataset.of("Noise", NAMES, names, values, np.arange(32) % classes)
    scene = Scene(Experiment(dataset, Features(tuple(range(16)))), View("images"))
    picture = picture_of(finish(fresh_frame(scene)), size, interactive=True)
    parts = [
        picture.pad,
        *picture.templates,
        *(picture.examples.places if picture.examples else ()),
    ]
    assert all(picture.plot.contains(part) for part in parts)
    assert not any(a.intersects(b) for k, a in enumerate(parts) for b in parts[:k])


def test_an_export_without_a_drawing_gives_the_pads_room_to_the_templates(qapp):
    frame = by_hand(bars(), WEIGHTS)
    alone, in_window = picture_of(frame), picture_of(frame, interactive=True)
    assert alone.pad.isEmpty() and alone.templates[0].width() > in_window.templates[0].width()


def test_the_pad_outlasts_hidden_classes_an_own_line_and_the_loss_of_every_point(launch):
    user = launch(bars(drawing=BARS[1]))
    for hidden, templates in (({2}, 1), ({1, 2}, 1), ({0, 1, 2}, 1), ((), 3), ({0}, 1)):
        edits.change_points(user.session, replace(user.dataset, hidden=frozenset(hidden)))
        assert len(user.settle().canvas.plot_layout.main.templates) == templates
        user.window.grab()
    for key in ("L", "W", "Ctrl+Del"):
        user.key(key)
        user.click(user.canvas, spot(user.settle().canvas.plot_layout.main.pad, 3.5, 0.5))
        user.settle().window.grab()
    assert user.frame.view.drawing[3] == 2 and not user.crashes


def test_the_drawing_is_saved_and_exported(qapp, tmp_path):
    scene = bars(drawing=BARS[1])
    finish(save_scene(scene, tmp_path / "bars.playground"))
    view = finish(load_scene(tmp_path / "bars.playground")).view
    assert (view.picture, view.drawing) == ("images", tuple(BARS[1]))
    export_picture(scene, tmp_path / "bars.svg")
    text = (tmp_path / "bars.svg").read_text(encoding="utf-8")
    assert "says B" in text and "<image" not in text and "Draw here" not in text


def test_the_import_preview_checks_every_pixel(tmp_path):
    rows = [["label", *NAMES], *([k % 3, *BARS[k % 3] * (k + 1)] for k in range(9))]
    path = tmp_path / "bars.csv"
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    assert finish(read_for_preview(path)).checked == tuple(range(1, 17))


def test_a_file_that_names_no_picture_still_opens_on_the_scores():
    document = {"experiment": {"features": [*range(64)]}}
    assert finish(scene_from_json(document, BUILT_IN["digits"].load())).view.picture == "score"
