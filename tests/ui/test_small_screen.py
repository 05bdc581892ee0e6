"""On a screen of 1024×560, which leaves 1024×530 below the title bar, and on a large one."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QDialog, QLineEdit

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene, View
from playground.files.resources import resource
from playground.ui.base import screen_fit, theme
from playground.ui.drawing.renderer import Renderer
from tests.datasets import dataset_of
from tests.homework import hand_in, homework, right_work, saved
from tests.ui.states import STATES, enter
from tests.ui.test_presenting import present

SIZE = 1024, 530
CONTROLS = QAbstractButton, QAbstractSlider, QComboBox, QLineEdit


@pytest.fixture
def user(user, monkeypatch):
    monkeypatch.setattr(screen_fit, "available", lambda window: QRect(0, 0, 1024, 560))
    user.window.place_on_screen()
    assert user.settle().window.size().toTuple() == SIZE
    return user


def area_in(outer, widget):
    return QRect(widget.mapTo(outer, QPoint()), widget.size())


def check_controls(window):
    """Each is whole, or can be scrolled to, and none lies on another."""
    found = [each for kind in CONTROLS for each in window.findChildren(kind)]
    in_sight = []
    found = [each for each in found if each.isVisible() and not each.size().isEmpty()]
    for control in (each for each in found if each.window() is window):
        parent, area = control.parentWidget(), area_in(window, control)
        while parent and parent.objectName() != "qt_scrollarea_viewport":
            assert area_in(window, parent).contains(area), control.accessibleName()
            parent = None if parent is window else parent.parentWidget()
        if parent:
            port = area_in(window, parent)
            assert port.left() <= area.left() and area.right() <= port.right()
            area &= port
        in_sight.append((control, area))
    for (first, a), (second, b) in combinations(in_sight, 2):
        nested = first.isAncestorOf(second) or second.isAncestorOf(first)
        assert nested or not a.intersects(b), (first.accessibleName(), second.accessibleName())


def check_plot(user):
    plot = user.window.plot
    pill = plot.pill.geometry() if plot.pill.isVisible() else QRect()
    assert pill.isNull() or plot.rect().contains(pill)
    if plot.enlarged:
        assert not pill.intersects(plot.enlarged.geometry())
    elif (main := user.canvas.plot_layout.main).has_marks:
        assert main.plot.height() >= 50
        points = main.place(user.frame.problem.train)
        assert not any(QRectF(pill).contains(x, y) for x, y in points)


def texts_of(widget, monkeypatch):
    drawn, text = {}, Renderer.text

    def record(renderer, words, *args, **options):
        drawn[words] = text(renderer, words, *args, **options)
        return drawn[words]

    monkeypatch.setattr(Renderer, "text", record)
    widget.grab()
    return drawn


@pytest.mark.parametrize("state", STATES)
def test_nothing_is_cut_or_covered(user, state, tmp_path):
    window = enter(user, state, tmp_path).window
    for size in (SIZE, (1024, 560), (1920, 1080)):
        if size != SIZE:
            present(user, size)
        assert user.settle().window.size().toTuple() == size
        assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
        assert window.playback_bar.buttons["play"].isVisible()
        check_controls(window)
        check_plot(user)


def test_the_sidebar_gives_way_to_a_table_beside_a_lesson_and_comes_back(user, tmp_path):
    window = enter(user, "exercise and table", tmp_path).window
    assert window.sidebar.isHidden()
    window.resize(1280, 680)
    assert user.settle().window.sidebar.isVisible()
    window.resize(*SIZE)
    user.settle().window.points.toggle_table()
    assert user.settle().window.sidebar.isVisible()


def test_a_table_in_the_place_of_the_plot_shows_all_its_columns(user):
    window = user.window
    window.lessons.open_file(resource("lessons", "pass-or-fail.lesson"))
    for size, has_sidebar in ((SIZE, False), ((1280, 680), True), (SIZE, False)):
        window.resize(*size)
        assert user.settle().window.sidebar.isVisible() == has_sidebar
        assert not window.points.table.cells.horizontalScrollBar().maximum()
    window.lessons.advance()
    assert user.settle().window.sidebar.isVisible() and window.size().toTuple() == SIZE


def test_a_message_beside_a_lesson_has_its_whole_action_and_goes_when_presenting(user, tmp_path):
    notice = enter(user, "exercise", tmp_path).window.plot.notice
    notice.say("Saved Week 3 (teacher).lesson. It holds the answers.", "Save the Students’ Copy…")
    assert user.settle().window.plot.rect().contains(notice.geometry())
    assert notice.action.size().expandedTo(notice.action.sizeHint()) == notice.action.size()
    assert notice.message.width() >= notice.message.minimumSizeHint().width()
    present(user, (1024, 560))
    assert notice.isHidden()


def test_three_words_beside_a_lesson_each_have_a_chip(user, tmp_path, monkeypatch):
    enter(user, "lesson, words", tmp_path).session.look(sentence="Bad, not good")
    assert {"bad", "not", "good"} <= set(texts_of(user.settle().canvas, monkeypatch))


def test_the_scale_of_the_templates_keeps_every_digit(user, tmp_path, monkeypatch):
    enter(user, "lesson, digits", tmp_path)
    drawn = texts_of(user.canvas, monkeypatch)
    user.session.seek(0)  # The picture is kept, and is drawn anew only for another step.
    user.settle().canvas.grab()
    assert drawn["≥ 0.0028"].right() <= user.canvas.width()


def test_the_sidebar_scrolls_to_its_tabs(user, tmp_path):
    sidebar = enter(user, "side by side", tmp_path).window.sidebar
    bar, tab = sidebar.scroller.verticalScrollBar(), user.window.panels.tabs["loss"]
    bar.setValue(bar.maximum())
    assert bar.maximum() and sidebar.rect().contains(area_in(sidebar, tab))
    user.click(tab)
    assert user.settle().window.plot.enlarged


def test_the_threshold_is_named_inside_a_narrow_plot(user, tmp_path, monkeypatch):
    enter(user, "lesson, S-curve", tmp_path)
    label = texts_of(user.canvas, monkeypatch)["threshold 0.5"]
    assert user.canvas.plot_layout.main.plot.contains(label)


def test_enlarged_errors_keep_their_curve_beside_a_lesson(user, tmp_path):
    (chart,) = enter(user, "lesson, errors", tmp_path).window.panels.shown.content.charts
    assert min(chart.rect.width(), chart.rect.height()) >= 90


def test_the_words_on_a_narrow_pad_stay_on_it(user, tmp_path, monkeypatch):
    enter(user, "lesson, digits", tmp_path)
    texts, pad = texts_of(user.canvas, monkeypatch), user.canvas.plot_layout.main.pad
    assert pad.contains(texts["Draw"]) and pad.contains(texts["here"])


def test_the_residual_axis_of_an_exact_fit_is_in_the_units_of_the_label(launch):
    x = np.arange(10.0)
    dataset = dataset_of("y", y=(2.5 * x + 0.1).tolist(), x=x.tolist())
    experiment = Experiment(dataset, Features((1,)), (Model("least-squares", "none"),))
    user = launch(Scene(experiment, View(picture="residuals")))
    user.session.seek(None)
    low, high = user.settle().canvas.plot_layout.main.axes.visible[1]
    assert -5 < low < -1 and 1 < high < 5


@pytest.mark.parametrize("button", ["label", "columns", "optimizer"])
def test_popovers_are_whole(user, tmp_path, button):
    sidebar = enter(user, "digits", tmp_path).window.sidebar
    opener = getattr(sidebar.sentence, button, sidebar.settings.optimizer_button)
    user.click(opener)
    center = user.settle().window.centralWidget()
    (card,) = (c for c in center.findChildren(object, "popover") if c.isVisible())
    assert center.rect().contains(area_in(center, card))
    assert card.minimumSizeHint().height() <= card.height()


def grade(window, folder):
    lesson = saved(homework(), folder / "h.lesson")
    hand_in(lesson, folder / "in" / "a.handin", "Ada", right_work(lesson))
    window.grading.grade(folder / "h.lesson", folder / "in")


DIALOGS = {
    "import": lambda window, _: window.documents.opener.preview_table("a,b,c\n1,2,x\n3,4,y\n"),
    "generator": lambda window, _: window.show_generator(),
    "code": lambda window, _: window.show_code(),
    "shortcuts": lambda window, _: window.show_shortcuts(),
    "about": lambda window, _: window.show_about(),
    "exam": lambda window, _: window.exports.for_exam(),
    "editor": lambda window, _: window.lessons.authoring.edit_page(),
    "hand-in": lambda window, _: window.lessons.hand_in(),
    "grading": grade,
}


@pytest.mark.parametrize("name", DIALOGS)
def test_dialogs_are_whole_on_the_screen(user, tmp_path, name):
    window = enter(user, "exercise", tmp_path).window
    DIALOGS[name](window, tmp_path)

    def shown():
        if name == "grading":
            return [window.grading.grades]
        return [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]

    user.until(shown).settle()
    (dialog,) = shown()
    assert dialog.width() <= SIZE[0] and dialog.height() <= SIZE[1]
    check_controls(dialog)
    dialog.close()


@pytest.mark.parametrize(
    ("size", "pixels"),
    [((1024, 560), 17), ((1024, 768), 20), ((1280, 720), 20), ((1920, 1080), 30)],
)
def test_the_type_of_a_presentation_follows_the_screen(user, size, pixels):
    strip = present(user, size)
    assert theme.current().px(theme.SMALL) == pixels
    assert strip.leave.height() >= max(44, 2 * pixels)
    user.window.present(False)
    assert theme.current().scale == 1
