"""A presentation, given with a finger alone or with a clicker alone."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QMenu

from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.lifts import LIFTS
from playground.core.decision import Thresholds
from playground.core.experiment import Experiment
from playground.core.locks import Locks
from playground.core.scene import OWN_LINE, Scene
from playground.session import edits
from playground.ui.base import theme
from tests.ui.driver import opened_by
from tests.ui.fingers import tap
from tests.ui.scenes import CIRCLES, CROSSES, scene


def present(user, size=(1280, 720)):
    """The test's screen has a size of its own, so the window stands in for one."""
    user.window.present(True)
    user.window.showNormal()
    user.window.resize(*size)
    user.settle()
    return user.window.strip


@pytest.fixture
def user(launch):
    return launch(scene(algorithm="svm"))


def choose(user, button, *texts):
    """Tap a button, and then an entry in each menu that opens."""
    tap(button)
    menu = button.entries
    for text in texts:
        user.until(menu.isVisible, seconds=5)
        action = next(a for a in menu.actions() if a.isVisible() and text in a.iconText())
        tap(menu, menu.actionGeometry(action).center())
        menu = opened_by(action)
    user.window.activateWindow()
    user.settle()


def way_to_a_lesson(user):
    """The last entry of the menu of lessons, and of its submenu if it has one."""
    user.window.lessons.fill_menu(menu := QMenu(user.window))
    while menu:
        last = menu.actions()[-1]
        yield last.iconText()
        menu = opened_by(last)


def small_print(user):
    return user.settle().window.strip.summary.accessibleName()


def test_the_strip_changes_the_algorithm_and_shows_c_only_where_there_is_one(user):
    strip = present(user)
    assert strip.results.texts == ["0 of 12 wrong"]
    assert user.window.captions.formula == "minimize ½‖w‖² + C Σ max(0, 1 − y f(x))"
    choose(user, strip.model.value, "0.01")
    assert user.session.model.strength == 0.01 and strip.model.value.text() == "0.01"
    tap(strip.model.slider, QPoint(strip.model.slider.width() - 2, 20))
    assert user.session.model.strength == 10_000 and not user.session.previewing
    user.choose(strip.model.algorithm, "perceptron")
    assert user.frame.selected.model.algorithm == "perceptron"
    assert not strip.model.slider.isVisible()


def test_a_finger_turns_least_squares_into_ridge_and_sets_alpha(user):
    edits.show_built_in(user.session, "diabetes")
    strip = present(user)
    assert small_print(user).startswith("Predict progression from bmi")
    choose(user, strip.more, "Training", "Penalty", "Ridge")
    choose(user, strip.model.value, "10000")
    assert (user.session.model.penalty, user.session.model.alpha) == ("l2", 10_000)


def test_a_finger_lifts_the_rings(user):
    edits.show_built_in(user.session, "rings")
    choose(user, present(user).more, "Data", "Add Curved Features", LIFTS["radius"])
    assert user.frame.problem.dimension == 3 and user.frame.analyses.verdicts[0].separable


def test_two_classes_are_not_said_to_use_softmax(launch):
    user = launch(scene(multiclass="softmax"))
    present(user)
    assert "softmax" not in small_print(user)


def test_many_classes_share_a_button_and_those_without_room_are_counted(launch):
    points, names = [divmod(k, 2) for k in range(64)], [f"long class name {k}" for k in range(32)]
    dataset = Dataset.of("Many", ("u", "v"), names, points, [k // 2 for k in range(64)])
    user = launch(Scene(Experiment(dataset, Features((0, 1)))))
    strip = present(user, (1024, 560))
    keyed = sum(phrase.style is not None for phrase in strip.summary.phrases)
    assert f"and {32 - keyed} more" in small_print(user)
    choose(user, strip.tools.folded, "name 31")
    assert user.window.tools.label == 31


def test_a_locked_model_disables_its_controls_and_locked_points_have_no_class_buttons(user):
    strip = present(user)
    user.session.lock(Locks(model=True, positions=True))
    assert not any(
        part.isEnabled() for part in (strip.model.algorithm, strip.model.slider, strip.model.value)
    )
    assert not strip.tools.classes[0].isVisible() and strip.more.isEnabled()


def test_a_finger_chooses_the_class_and_the_tool_and_undoes(user):
    strip = present(user)
    choose(user, strip.more, "Erase")
    assert strip.tools.tool.isVisible() and not strip.tools.classes[0].isChecked()
    tap(user.canvas, user.pixel(3, 0))
    assert len(user.dataset) == 11
    tap(strip.tools.classes[1])
    tap(user.canvas, user.pixel(0, -1))
    assert user.dataset.target.counts == (6, 6) and not strip.tools.tool.isVisible()
    choose(user, strip.more, "Undo")
    assert len(user.dataset) == 11
    tap(strip.leave)
    assert not user.window.appearance.presenting


def test_a_finger_reaches_pictures_marks_panels_data_and_lessons(user):
    strip = present(user)
    choose(user, strip.more, "View", "The Arrow w")
    choose(user, strip.more, "View", "3D")
    assert user.session.view.normal and user.session.view.picture == "3d"
    choose(user, strip.more, "Panel", "Loss")
    assert user.window.panels.shown.title == "Loss" and not user.canvas.isVisible()
    choose(user, strip.more, "Panel", "The Plot")
    assert user.canvas.isVisible()
    choose(user, strip.more, "Data", "Data Set", "Iris")
    assert "setosa versicolor virginica" in small_print(user)
    choose(user, strip.more, "Lessons", "Start a Lesson", *way_to_a_lesson(user))
    user.until(lambda: user.window.lessons.is_open)


def test_a_tap_beside_an_open_menu_only_closes_it(user):
    strip = present(user)
    tap(strip.more)
    tap(user.canvas, QPoint(150, 300))
    assert not strip.more.entries.isVisible() and len(user.dataset) == 12


def test_the_strip_selects_among_compared_models_and_names_your_line(user):
    strip = present(user)
    edits.toggle_compare(user.session)
    user.choose(strip.model.algorithm, "perceptron")
    user.key("End")
    choose(user.settle(), strip.model.compared, "Linear SVM, C = 1: 0 of 12 wrong")
    assert strip.model.compared.text() == "1/2" and strip.model.algorithm.currentData() == "svm"
    choose(user, strip.more, "Your Own Line")
    assert user.session.view.selected == OWN_LINE and strip.model.compared.text() == "3/3"
    assert strip.model.algorithm.currentText() == "Your line" and not user.window.captions.formula
    user.choose(strip.model.algorithm, "svm")
    assert user.session.view.selected == 0


def test_the_small_print_has_the_settings_the_threshold_and_the_best_count(launch):
    user = launch(scene(([*CROSSES, (2, 1)], CIRCLES), penalty="l1", standardize=True))
    present(user)
    user.session.commit(user.session.experiment.with_thresholds(Thresholds(probability=0.2)))
    user.key("M")
    for fact in ("A B", "L1, standardized", "P(B) > 0.2", "no line does better than 1"):
        assert fact in small_print(user)


@pytest.mark.parametrize("size", [(1024, 560), (1920, 1080)])
@pytest.mark.parametrize("data", ["loans", "diabetes", "digits", "penguins"])
def test_nothing_in_the_strip_is_cut_or_covered(user, data, size):
    edits.show_built_in(user.session, data)
    user.session.commit(replace(user.session.experiment, test_share=0.3))
    edits.toggle_compare(user.session)
    user.key("E", "End")
    strip = present(user, size)
    assert user.window.size().toTuple() == size
    results, summary = strip.results, strip.summary
    assert [text.split(":")[0] for text in results.texts] == ["training", "held out"]
    needed = results.needed(theme.SMALL)
    assert needed * (1 if results.stacked else 2) <= results.width()
    for button in strip.findChildren(QAbstractButton):
        if button.isVisible():
            area = button.rect().translated(button.mapTo(strip, QPoint()))
            assert min(area.width(), area.height()) >= 44 and strip.rect().contains(area)
            assert not area.intersects(results.geometry())
    for phrase in summary.phrases:
        beside_results = results.stacked and phrase.line == 0
        edge = results.geometry().right() - needed if beside_results else summary.width()
        assert phrase.x + phrase.width <= edge


@pytest.mark.parametrize("start", ["F5", "Shift+F5"])
def test_the_start_button_stays_in_step_whatever_is_open(user, start):
    window = user.window
    user.key(start, start)
    assert window.appearance.presenting
    window.plot.notice.say("A message")
    window.strip.model.slider.setFocus()
    user.key("Esc")
    assert not window.appearance.presenting and not window.isFullScreen()
    user.key(start)
    assert window.appearance.presenting


@pytest.mark.parametrize(
    ("blank", "back"),
    [(".", "."), *(("B", back) for back in ("B", "PgDown", "Esc", "Tab", "Ctrl+Del", "tap"))],
)
def test_a_blank_screen_comes_back_as_it_was(user, blank, back):
    present(user)
    user.session.seek(1)
    before = user.settle().session.scene
    user.key(blank)
    image = user.window.grab().toImage()
    assert {image.pixelColor(x, x // 2).name() for x in range(0, 1280, 40)} == {"#000000"}
    tap(user.canvas) if back == "tap" else user.key(back)
    assert user.window.grab().toImage().pixelColor(0, 0) == QColor(theme.current().paper)
    assert user.session.scene == before and not user.session.playback.playing
    assert user.window.appearance.presenting and not user.window.blank_screen.isVisible()


def test_playback_waits_while_the_screen_is_blank(user):
    present(user)
    user.session.set_speed(0.25)
    user.key("Space", "B")
    assert not user.session.playback.playing
    user.key("B")
    assert user.session.playback.playing


def test_outside_a_presentation_the_blank_button_does_nothing(user):
    view = user.session.view
    user.key("B", ".")
    assert user.session.view == view and not user.window.blank_screen.isVisible()


@pytest.mark.parametrize(("forward", "back"), [("Right", "Left"), ("Down", "Up")])
def test_arrows_turn_the_pages_of_a_presented_lesson_also_after_a_tap(user, forward, back):
    strip, player = present(user), user.window.lessons.player
    user.window.lessons.start("what-c-does")
    user.until(lambda: player.opened).settle()
    tap(strip.model.slider)
    choose(user, strip.model.value, "100")
    strength = user.session.model.strength
    for _ in range(4):
        if not player.index:
            assert user.session.model.strength == strength
            user.settle().key(forward)
    assert player.index == 1
    user.settle().key(back)
    assert user.settle() and player.index == 0
    user.key("Home", "Shift+Right")
    assert user.frame.playhead == 1 and player.index == 0


def test_without_a_lesson_the_arrows_step(user):
    present(user)
    user.key("Home")
    user.settle().key("Right")
    assert user.frame.playhead == 1 and not user.session.playback.playing
