"""On a page with locks, what is locked looks so and says why, and all else works."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from playground.core.locks import UNLOCKED, Locks
from playground.core.models.model import Model
from playground.core.scene import OWN_LINE, Scene
from playground.core.task import finish
from playground.files.saved import SavedScene, save_scenes
from playground.session.text.locks import summary
from playground.ui.menus.data_menus import fill_axis
from tests.ui.driver import RIGHT, name_of
from tests.ui.locked_pages import ALL, MODEL, POINTS, POSITIONS, VERDICT, begin, page, six_points

POINTS_LOCKED = "The points are locked on this page."
LABELS_ONLY = "On this page you can change only the points’ labels."
MODEL_LOCKED = "The model and its features are locked on this page."


def locked_commands(user):
    actions = user.window.menu_bar.commands
    return {name_of(a) for a in actions if "on this page" in a.toolTip().lower()}


def usable(menu):
    menu.aboutToShow.emit()
    return [name_of(a) for a in menu.actions() if a.text() and a.isEnabled()]


def tip_of(widget):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, QPoint(2, 2), QPoint(2, 2)))
    text = QToolTip.text()
    for each in QApplication.topLevelWidgets():
        if each.inherits("QTipLabel"):
            each.close()
    return text


@pytest.mark.parametrize(
    ("locks", "text"),
    [
        (UNLOCKED, ""),
        (POSITIONS, "Positions locked"),
        (VERDICT, "Verdict hidden"),
        (Locks(model=True, verdict=True), "Model locked · verdict hidden"),
        (ALL, "Points and model locked · verdict hidden"),
    ],
)
def test_the_locks_in_one_line(locks, text):
    assert summary(locks) == text


def test_each_lock_grays_its_own_commands_and_the_next_page_frees_them(user):
    data = {"Paste Table", "Load Iris", "Generate"}
    places = data | {"Spray", "Erase", "Clear All Points", "Add a Class"}
    begin(user, *map(page, (POSITIONS, POINTS, MODEL, VERDICT, UNLOCKED)))
    for expected in (
        places,
        places | {"Flip a Label"},
        data | {"Compare Models", "Standardize"},
        {"Show Why", "Verdict in Pairs", "Best Possible Line"},
        set(),
    ):
        assert locked_commands(user) == expected
        commands = user.window.menu_bar.commands
        assert not any(a.isEnabled() for a in commands if name_of(a) in expected)
        assert user.window.sidebar.lock_note.isVisible() == bool(expected)
        user.key("PgDown")
    assert (
        user.window.toolbar.clear.isEnabled() and user.window.sidebar.settings.algorithm.isEnabled()
    )


def test_a_gray_control_says_why_when_pointed_at_or_pressed(user):
    before, window = begin(user, page(ALL)).session.scene, user.window
    settings, sentence = window.sidebar.settings, window.sidebar.sentence
    for reason, controls in {
        POINTS_LOCKED: (
            *(window.toolbar.clear, window.toolbar.chips.add),
            *(window.sidebar.result.test_on, sentence.label),
        ),
        MODEL_LOCKED: (
            *(settings.algorithm, settings.compare, settings.standardize, sentence.columns),
            *(settings.penalty.buttons["l1"], settings.strength.slider, settings.strength.field),
        ),
    }.items():
        for control in controls:
            assert not control.isEnabled() and reason in tip_of(control)
            window.plot.notice.hide()
            user.click(control)
            assert user.message == reason
    assert user.session.scene == before


def test_the_optimizer_can_be_read_but_not_changed(user):
    settings = begin(user, page(MODEL)).window.sidebar.settings
    user.click(settings.optimizer_button)
    optimizer = settings.optimizer
    assert optimizer.solver.isVisible() and optimizer.code.isEnabled()
    assert not any(each.isEnabled() for each in (optimizer.solver, optimizer.limit, optimizer.seed))


@pytest.mark.parametrize(("share", "free"), [(0.0, True), (0.3, False)])
def test_the_seed_goes_with_the_points_where_it_draws_the_held_out_ones(user, share, free):
    begin(user, page(POINTS, six_points(test_share=share)))
    assert user.window.sidebar.settings.optimizer.seed.isEnabled() == free


def test_menus_keep_what_only_looks(user):
    toolbar, axis = begin(user, page(ALL)).window.toolbar, QMenu(user.window)
    fill_axis(axis, user.session, 0)
    assert usable(axis) == ["Range"]
    assert usable(toolbar.chips.chips[0].actions_menu) == []
    assert "Open" in usable(toolbar.data.menu()) and "Iris" not in usable(toolbar.data.menu())
    tools = [text.split("\t")[0] for text in usable(toolbar.tools.menu())]
    assert tools == ["Place and Move", "Predict a Point", "Your Own Line"]


def test_on_locked_points_a_click_tells_why_and_a_drag_pans(user):
    before = begin(user, page(POINTS)).session.scene
    user.click(user.canvas, user.pixel(0, 3))
    assert user.message == POINTS_LOCKED and len(user.failures) == 1
    user.click(user.canvas, user.pixel(2, 2), RIGHT)
    user.move(user.canvas, user.pixel(-2, 2))
    user.key("Del")
    assert user.session.scene == before and len(user.failures) == 3
    user.drag(user.canvas, user.pixel(2, 2), user.pixel(1, 2), user.pixel(0, 2))
    assert user.session.experiment is before.experiment and len(user.failures) == 3
    (low, _), (was, _) = user.session.view.box[0], before.view.box[0]
    assert low - was == pytest.approx(2, abs=0.1)


def test_the_keyboard_cursor_promises_and_does_no_edit(user):
    before = begin(user, page(POINTS)).session.experiment
    user.key("K", "N", "Return", "Right", "Return")
    assert user.session.experiment is before and not user.canvas.pointer.pressing
    assert user.message == POINTS_LOCKED


def test_a_brush_in_hand_is_put_away(user):
    user.key("E")
    before = begin(user, page(POINTS)).session.experiment
    user.drag(user.canvas, user.pixel(2, 2), user.pixel(2, 0), user.pixel(2, -2))
    assert user.window.tools.tool == "pointer" and user.session.experiment is before


def test_with_positions_locked_only_labels_change(user):
    begin(user, page(POSITIONS))
    user.click(user.canvas, user.pixel(0, 3), RIGHT)
    assert user.message == LABELS_ONLY
    user.click(user.canvas, user.pixel(2, 2), RIGHT)
    user.key("X")
    user.click(user.canvas, user.pixel(-3, 0))
    assert user.dataset.target.y.tolist() == [0, 0, 1, 1, 0, 1]


def test_points_to_predict_and_the_own_line_are_never_locked(user):
    session, sidebar = begin(user, page(ALL)).session, user.window.sidebar
    user.key("Q")
    user.click(user.canvas, user.pixel(1, 3))
    user.drag(user.canvas, user.pixel(1, 3), user.pixel(2, 4), user.pixel(4, 4))
    assert user.dataset.table.values([0, 1])[6] == pytest.approx([4, 4], abs=0.1)
    user.key("Del", "L")
    assert len(user.dataset) == 6 and session.view.selected == OWN_LINE
    user.settle().type(sidebar.settings.own_line.weights, "1, 2, 0")
    user.click(sidebar.settings.compare)
    assert session.experiment.line == (1, 2, 0) and user.frame.comparing
    assert not (sidebar.settings.own_line.train.isEnabled() or sidebar.comparison.add.isEnabled())
    user.click(sidebar.comparison.remove)
    assert session.experiment.line is None and not user.failures


@pytest.mark.parametrize(("locks", "label"), [(POINTS, False), (POSITIONS, True)])
def test_the_table_edits_only_what_is_free(user, locks, label):
    experiment = six_points()
    asked = replace(experiment, dataset=experiment.dataset.add([[0.0, 0.0]], (0, 1)))
    begin(user, page(locks, asked)).key("Ctrl+T")
    table = user.settle().window.points.table
    model = table.model

    def editable(row, key):
        return bool(model.flags(model.index(row, model.keys.index(key))) & Qt.ItemIsEditable)

    column = asked.dataset.label
    cells = editable(0, 0), editable(0, column), editable(6, 0), editable(6, column)
    assert cells == (False, label, True, False)
    table.cells.setCurrentIndex(model.index(0, 0))
    assert not (table.add_button.isEnabled() or table.delete_button.isEnabled())
    user.key("Ins", "Del")
    assert user.session.experiment is asked and "this page" in table.refusal.text()
    table.cells.setCurrentIndex(model.index(6, 0))
    user.click(table.delete_button)
    assert len(user.dataset) == 6


@pytest.mark.parametrize("name", ["choose", "landscape"])
def test_a_chart_that_sets_the_model_is_only_looked_at(user, name):
    before = begin(user, page(MODEL, panel=name, enlarged=True)).session.scene
    panel = user.window.panels.shown
    user.until(lambda: panel.content.charts)
    middle = panel.content.charts[0].rect.center().toPoint()
    user.drag(panel, middle, middle + QPoint(30, 0), middle + QPoint(60, 0))
    assert user.message == MODEL_LOCKED and len(user.failures) == 1
    panel.setFocus()
    user.key("Left", "Return")
    assert user.session.scene == before and not user.session.previewing


def test_a_remedy_is_gray(user):
    begin(user, page(MODEL, six_points("mixed", models=(Model().switched_to("perceptron"),))))
    remedy = user.window.captions.remedy
    assert remedy.isVisible() and not remedy.isEnabled()


def test_a_dropped_table_is_refused_before_its_preview(user):
    opener = begin(user, page(POINTS)).window.documents.opener
    user.session.guarded(opener.open_text)("x,y\n1,a\n2,b\n")
    assert user.message == POINTS_LOCKED and opener.preview is None


def test_opening_a_file_closes_a_locked_lesson_and_undo_brings_the_work_back(user, tmp_path):
    path, lessons = tmp_path / "other.playground", user.window.lessons
    finish(save_scenes([SavedScene(Scene(six_points("three"), step=2))], path))
    begin(user, page(ALL)).key("L")
    work = user.session.experiment
    user.window.documents.opener.open_file(path)
    assert "closed the lesson" in user.message and not lessons.is_open
    assert len(user.dataset.target.classes) == 3 and user.session.playback.step == 2
    assert user.session.locks == UNLOCKED and user.window.documents.path == path.resolve()
    user.key("Ctrl+Z")
    assert lessons.is_open and user.session.locks == ALL and user.session.experiment is work


def test_a_files_rows_can_be_predicted_on_a_locked_page(user, tmp_path):
    (path := tmp_path / "more.csv").write_text("x₁,x₂\n1,1\n-1,1\n", "utf-8")
    begin(user, page(ALL)).window.points.read_rows(path)
    assert user.message.startswith("Added 2 “?” points") and user.window.lessons.is_open


def test_recovered_work_is_not_lost_to_a_locked_page(launch):
    first = launch()
    first.click(first.canvas, first.pixel(0, 0))
    count = len(first.dataset)
    first.window.close()
    user = begin(launch(), page(ALL))
    recovery = user.window.documents.recovery
    recovery.restore(*recovery.available())
    assert "closed the lesson" in user.message and len(user.dataset) == count


def test_a_value_that_is_half_typed_goes_to_the_page_that_it_was_typed_on(user):
    field = begin(user, page(UNLOCKED), page(MODEL)).window.sidebar.settings.strength.field
    user.click(field)
    field.selectAll()
    QTest.keyClicks(field, "7")
    user.window.lessons.advance()
    assert user.session.model.C == Model().C and not user.failures
    user.key("PgUp")
    assert user.session.model.C == 7


def test_a_drag_stays_with_the_page_that_it_began_on(user):
    begin(user, page(UNLOCKED), page(POINTS))
    user.press(user.canvas, user.pixel(2, 2))
    user.move(user.canvas, user.pixel(4, 4))
    user.key("PgDown")
    user.move(user.canvas, user.pixel(4, 3))
    user.release(user.canvas, user.pixel(4, 3))
    assert user.dataset.table.values([0, 1])[4].tolist() == [2, 2] and not user.failures
    user.key("PgUp")
    assert user.dataset.table.values([0, 1])[4] == pytest.approx([4, 4], abs=0.1)


def test_a_slider_that_is_held_and_a_card_that_is_open_give_way_to_the_lock(user):
    sidebar = begin(user, page(UNLOCKED), page(MODEL)).window.sidebar
    slider = sidebar.settings.strength.slider
    user.press(slider, QPoint(10, 5))
    user.key("PgDown")
    user.move(slider, QPoint(90, 5))
    user.release(slider, QPoint(90, 5))
    assert user.session.model.C == Model().C and not (user.session.previewing or user.failures)
    user.key("PgUp")
    assert user.session.model.C < Model().C
    user.click(sidebar.sentence.columns)
    user.key("PgDown")
    assert not sidebar.sentence.columns_popover.isVisible()


def test_the_advice_for_one_class_follows_the_locks_as_they_are_lifted_and_put_back(user):
    experiment = six_points()
    one_class = experiment.dataset.relabel(3, 0).relabel(4, 0).relabel(5, 0)
    begin(user, page(POSITIONS, replace(experiment, dataset=one_class)))
    assert "Flip a label" in user.sentence
    user.window.lessons.unlock(True)
    assert "Flip a label" not in user.sentence
    user.window.lessons.unlock(False)
    assert "Flip a label" in user.sentence


def test_the_key_of_a_gray_command_says_why(user):
    before = begin(user, page(ALL)).session.scene
    user.key("W")
    assert user.settle().message == "The verdict is hidden on this page."
    user.key("Ctrl+Del")
    assert user.settle().message == POINTS_LOCKED
    assert user.session.scene == before and len(user.failures) == 2


def test_the_models_line_cannot_be_copied_while_the_verdict_is_hidden(user):
    begin(user, page(VERDICT, six_points(line=(0.0, 1.0, 0.0)), "There.", selected=OWN_LINE))
    copy = user.window.sidebar.settings.own_line.copy
    assert not copy.isEnabled() and "yours to find" in tip_of(copy)
    user.key("PgDown")
    user.settle()
    assert copy.isEnabled()


def test_a_tab_offers_no_click_that_the_lock_refuses(user):
    begin(user, page(MODEL), page(UNLOCKED))
    tabs = [user.window.panels.tabs[name] for name in ("choose", "landscape")]
    assert not any("Click" in tab.toolTip() for tab in tabs)
    user.key("PgDown")
    user.settle()
    assert all("Click" in tab.toolTip() for tab in tabs)
