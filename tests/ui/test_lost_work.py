"""Sequences of ordinary actions, none of which may cost the user any work."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from playground.cli import main
from playground.core.task import finish
from playground.files.saved import load_file
from playground.session import edits
from playground.ui.base.controls import TextField
from tests.datasets import values_of
from tests.scenes import load_scene
from tests.ui.file_work import (
    add_point,
    answer,
    entries,
    menu_of,
    name_file,
    refocus,
    set_c,
    shown,
    waiting_data,
)

AUTOSAVE = Path(__file__).parents[1] / "files" / "version-1-autosave.playground"
TABLE = "math;note;reading;result\n1,5;a;2;fail\n2;b;1;fail\n5;c;6;pass\n6;d;5,125;pass\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "pupils.csv"
    path.write_text(TABLE)
    return path


@pytest.fixture
def autosaves(settings):
    return lambda: list((Path(settings.fileName()).parent / "autosave").glob("*.playground"))


def open_file(user, path):
    opener = user.window.documents.opener
    opener.open_file(path)
    if user.settle() and opener.preview:
        opener.preview.accept()
    return refocus(user)


def draw_line(user):
    edits.take_line(user.settle().session)
    return user.settle().session.experiment.line


def start_lesson(user, name="what-c-does"):
    user.window.lessons.start(name)
    return user.settle().window.lessons


def data_menu(user):
    menu = user.window.toolbar.data.menu()
    menu.aboutToShow.emit()
    return menu


def restarted(user, launch):
    assert user.window.close()
    user = launch()
    user.window.documents.recovery.offer()
    user.click(user.window.plot.notice.action)
    return user.settle()


@pytest.mark.parametrize("origin", ["saved", "table", "iris", "first scene", "lesson"])
@pytest.mark.parametrize("then", ["lesson", "rings", "file"])
def test_a_line_and_models_outlast_leaving_the_screen_and_quitting(
    user, launch, tmp_path, table, origin, then
):
    if origin == "saved":
        user.window.documents.save_to(tmp_path / "a.playground")
    elif origin == "table":
        open_file(user, table)
    elif origin == "iris":
        user.key("I")
        edits.change_points(user.session, user.dataset.hide_class(0))
    elif origin == "lesson":
        start_lesson(user)
    line = draw_line(user)
    edits.add_model(user.session)
    work = user.session.experiment
    if then == "lesson":
        start_lesson(user, "break-it")
    elif then == "rings":
        edits.show_built_in(user.session, "rings")
    else:
        open_file(user, Path(shutil.copy(AUTOSAVE.with_name("version-1.playground"), tmp_path)))
    back = restarted(user, launch).session.experiment
    assert (back.line, back.models, back.features) == (line, work.models, work.features)
    assert values_of(back.dataset).tolist() == values_of(work.dataset).tolist()
    assert back.dataset.target.classes == work.dataset.target.classes


def test_my_points_come_back_with_their_whole_scene_and_are_saved_so(user, tmp_path):
    path = tmp_path / "a.playground"
    edits.choose_lift(user.session, "product")
    line = draw_line(user)
    user.window.documents.save_to(path)
    before = user.settle().session.scene
    user.key("I")
    for _ in range(2):  # Choosing what is on screen changes nothing either.
        user.pick(data_menu(user), "My points")
        assert user.session.scene == before and not user.window.isWindowModified()
    user.key("Ctrl+S")
    assert user.message == "Saved a.playground."
    saved = finish(load_scene(path)).experiment
    assert (saved.features.lift, saved.line) == ("product", line)


def test_an_import_waits_in_the_menu_once_however_often_it_is_opened(user, table):
    for _ in range(2):
        open_file(user, table)
        user.key("I")
    assert [text for text in entries(data_menu(user)) if "(" in text] == ["pupils (4 points)"]
    user.pick(data_menu(user), "pupils")
    assert values_of(user.dataset)[3, 2] == 5.125


def test_models_that_come_along_leave_no_sample_waiting(user):
    user.key("I")
    set_c(user, 5)
    edits.show_built_in(user.session, "wine")
    assert user.session.model.C == 5 and [d.name for d in waiting_data(user)] == ["My points"]


@pytest.mark.parametrize("way", ["command line", "menu"])
def test_an_opened_autosave_brings_its_other_points_and_saving_keeps_them(launch, tmp_path, way):
    path = Path(shutil.copy(AUTOSAVE, tmp_path))
    first, *others = finish(load_file(path)).scenes
    if way == "menu":
        user = open_file(launch(), path)
    else:
        user = launch(first.scene)
        user.window.documents.adopt(path, others)
    assert sorted(map(len, waiting_data(user))) == [3, 4]
    set_c(user, 3)
    user.key("Ctrl+S")
    user.settle().window.documents.save_to(tmp_path / "copy.playground")
    user.settle()
    assert [len(s.scene.experiment.dataset) for s in finish(load_file(path)).scenes] == [5, 3, 4]
    assert len(finish(load_file(tmp_path / "copy.playground")).scenes) == 1


def test_an_import_that_was_only_looked_at_is_in_no_autosave(user, table, autosaves):
    add_point(user)
    open_file(user, table).window.close()
    (path,) = autosaves()
    assert "pupils" not in path.read_text(encoding="utf-8")


def test_an_unedited_import_is_autosaved_as_its_settings_alone(user, launch, table, autosaves):
    set_c(open_file(user, table), 9)
    for _ in range(2):
        user = restarted(user, launch)
        assert (user.session.model.C, values_of(user.dataset)[3, 2]) == (9, 5.125)
    user.window.close()
    (path,) = autosaves()
    assert "5.125" not in path.read_text(encoding="utf-8")
    assert main(["export", str(path), "-o", str(table)]) == 2 and table.read_text() == TABLE


@pytest.mark.parametrize("event", ["edited", "file removed"])
def test_points_that_their_table_no_longer_has_are_autosaved(user, launch, table, event):
    set_c(open_file(user, table), 9)
    if event == "edited":
        edits.change_points(user.session, user.dataset.remove([0]))
    user.until(lambda: not user.window.documents.autosaver.pending)
    table.unlink()
    assert values_of(restarted(user, launch).dataset)[-1, 2] == 5.125


def test_a_table_that_is_away_costs_no_other_work_and_can_be_tried_again(user, launch, table):
    add_point(user)
    mine = user.dataset
    set_c(open_file(user, table), 9)
    user.window.close()
    away = table.rename(table.with_name("away"))
    user = restarted(user, launch)
    assert "pupils.csv cannot be read" in user.message
    assert len(waiting_data(user)[-1]) == len(mine)
    away.rename(table)
    user.pick(menu_of(user, user.window.documents.recovery.fill), "pupils")
    assert (user.settle().session.model.C, len(user.dataset)) == (9, 4)


def test_a_table_that_changed_after_the_quit_is_said_to_have(user, launch, table):
    set_c(open_file(user, table), 9)
    user.window.close()
    table.write_text(TABLE + "7;e;7;pass\n")
    user = restarted(user, launch)
    assert "has changed" in user.message and len(user.dataset) == 5


def test_an_export_neither_proposes_nor_replaces_the_source(user, table):
    open_file(user, table).window.exports.points()
    assert Path(shown(user, QFileDialog).selectedFiles()[0]).name == "pupils 2.csv"
    name_file(user, table.with_suffix(""))
    answer(user, "Replace")
    assert "where your data came from" in user.message and table.read_text() == TABLE


@pytest.mark.parametrize("name", ["link.csv", "link.py", "link.png"])
def test_a_source_is_safe_under_another_name_and_while_it_waits(user, launch, table, name):
    open_file(user, table)
    edits.change_points(user.session, user.dataset.remove([0]))
    user = restarted(user, launch)
    user.key("I")
    # On Windows, a symbolic link needs a privilege that users lack.
    link = Path.hardlink_to if sys.platform == "win32" else Path.symlink_to
    link(table.with_name(name), table)
    user.window.exports.write(table.with_name(name))
    assert "where your data came from" in user.message and table.read_text() == TABLE


def test_a_page_comes_back_as_the_student_left_it_from_either_side(user):
    player = start_lesson(user).player
    player.go_to(1)
    user.click(user.canvas, user.pixel(0, 0))
    set_c(user, 77)
    user.key("C")
    work, view = user.settle().session.experiment, user.session.view
    for away, back, other in (("PgDown", "PgUp", 2), ("PgUp", "PgDown", 0)):
        for key, index in ((away, other), (back, 1)):
            while player.index != index:
                user.settle().key(key)
        assert (user.session.experiment, user.session.view) == (work, view)
    user.key("R")
    assert user.session.model.C != 77 and len(user.dataset) == len(work.dataset) - 1


def test_a_page_keeps_its_changes_across_lessons_and_after_closing(user):
    lessons = start_lesson(user, "pass-or-fail")
    edits.choose_features(user.session, (0, 1))
    work = user.session.experiment
    user.key("PgUp")
    assert user.settle().window.lessons.pane.title.text() == "Score, then sign"
    user.key("Ctrl+PgDown")
    assert user.settle().session.experiment == work
    lessons.close_lesson()
    start_lesson(user, "pass-or-fail")
    assert user.session.experiment == work


def test_resetting_a_pages_settings_leaves_nothing_waiting_and_can_be_undone(user):
    start_lesson(user)
    set_c(user, 77)
    user.key("R")
    assert [d.name for d in waiting_data(user)] == ["My points"]
    assert not user.window.isWindowModified()
    user.key("Ctrl+Z")
    assert user.session.model.C == 77 and user.window.isWindowModified()


def test_undo_and_redo_keep_each_pages_text_with_its_data(user):
    lessons = user.window.lessons

    def seen():
        pane = user.settle().window.lessons.pane
        words = (pane.title.text(), pane.text.text()) if pane.isVisible() else None
        return words, user.session.experiment

    states = [seen()]
    for action in (
        lambda: start_lesson(user, "lift-it"),
        lambda: set_c(user, 77),
        lambda: lessons.player.go_to(1),
        lambda: start_lesson(user, "break-it"),
        lessons.close_lesson,
    ):
        action()
        states.append(seen())
    for key, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Y", states[1:])):
        for state in expected:
            user.key(key)
            assert seen() == state


def test_an_answers_view_is_not_given_away_on_coming_back(user):
    player = start_lesson(user, "score-then-sign").player
    player.go_to(2, finished=True)
    assert user.session.view.picture == "3d"
    player.go_to(1)
    player.go_to(2)
    assert user.session.view.picture == "2d"


@pytest.mark.parametrize(
    "keys",
    [
        f"{modifiers}{key}"
        for modifiers in ("", "Ctrl+", "Ctrl+Shift+")
        for key in ("Del", "Backspace", "Left", "Right", "Up", "Down", "Home", "End")
    ]
    + [f"Ctrl+{letter}" for letter in "AXCVZY"],
)
def test_a_key_for_editing_text_does_nothing_else_in_a_field(user, keys):
    add_point(user)
    set_c(user, 3)
    user.key("Ctrl+Z")
    user.click(next(field for field in user.window.findChildren(TextField) if field.isVisible()))
    before = user.settle().session.scene
    user.key(keys)
    assert user.settle().session.scene == before and not user.message
    user.key("Esc")


def test_ctrl_delete_deletes_a_word_in_a_field_and_the_points_elsewhere(user):
    field = next(field for field in user.window.findChildren(TextField) if field.isVisible())
    user.click(field)
    field.setText("12 34")
    user.key("Home", "Ctrl+Del")
    assert field.text() == "34" and len(user.dataset)
    user.key("Esc", "Ctrl+Del")
    assert not len(user.dataset)


def test_saving_and_quitting_take_up_a_value_that_is_still_being_typed(user, launch, tmp_path):
    user.window.documents.save_to(path := tmp_path / "a.playground")
    field = next(field for field in user.window.findChildren(TextField) if field.isVisible())
    user.settle().click(field)
    field.setText("7")
    user.key("Ctrl+S")
    assert user.settle() and finish(load_scene(path)).experiment.models[0].C == 7
    field.setText("8")
    assert restarted(user, launch).session.model.C == 8


def test_redo_leaves_a_cell_that_is_being_typed_alone(user):
    add_point(user)
    user.key("Ctrl+Z", "Ctrl+T")
    table, before = user.window.points.table, user.dataset
    table.cells.setCurrentIndex(cell := table.model.index(0, table.model.keys.index(0)))
    table.cells.edit(cell)
    user.key("Ctrl+Y")
    assert user.dataset is before and table.findChild(QLineEdit).isVisible()


def test_a_damaged_list_of_waiting_scenes_is_named(user, tmp_path):
    path = tmp_path / "a.playground"
    path.write_text(json.dumps(json.loads(AUTOSAVE.read_bytes()) | {"shelf_scenes": [{}]}))
    assert "shelf_scenes" in open_file(user, path).message


@pytest.mark.parametrize("step", [None, 2])
def test_a_page_is_restored_at_the_step_where_it_was_quit(user, launch, step):
    start_lesson(user)
    set_c(user, 77)
    user.settle().until(lambda: not user.window.documents.autosaver.pending)
    user.session.seek(step)
    assert restarted(user, launch).session.playback.step == step


def test_a_released_versions_autosave_is_offered_and_restored_whole(user, launch, settings):
    folder = Path(settings.fileName()).parent / "autosave"
    folder.mkdir(parents=True)
    shutil.copy(AUTOSAVE, folder / "autosave-0123456789abcdef.playground")
    user = restarted(user, launch)
    assert sorted(map(len, (user.dataset, *waiting_data(user)))) == [3, 4, 5]
