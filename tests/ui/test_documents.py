import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QFileDialog

from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.samples import generate
from playground.files.saved import save_scene
from playground.session import edits
from tests.scenes import load_scene
from tests.ui.file_work import (
    add_point,
    answer,
    drop,
    entries,
    fill_the_disk,
    menu_of,
    name_file,
    odd_scene,
    refocus,
    set_c,
    shown,
    waiting_data,
)

# Qt would take either for markup. Windows allows no < or > in a file's name.
MARKUP = "&lt;i&gt;" if sys.platform == "win32" else "<i>"


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / f"a&b {MARKUP}.playground"
    finish(save_scene(odd_scene(), path))
    return path


def title(user):
    return user.settle().window.windowHandle().title().removesuffix(" — Linear Playground")


def rows_in(path):
    return len(finish(load_scene(path)).experiment.dataset)


def test_the_mark_follows_edits_saves_and_undo(user, tmp_path):
    assert title(user) == "My points"
    add_point(user)
    assert title(user) == "My points*"
    user.key("Ctrl+S")
    name_file(user, tmp_path / "mine")
    assert title(user) == "mine.playground"
    user.key("Ctrl+Z")
    assert title(user) == "mine.playground*"
    user.key("Ctrl+Y", "Ctrl+2", "Home")
    assert title(user) == "mine.playground"


def test_a_second_save_goes_to_the_same_file_without_a_question(user, tmp_path):
    path = tmp_path / "mine.playground"
    user.window.documents.save_to(path)
    add_point(user)
    edits.choose_lift(user.session, "product")
    user.key("Ctrl+S", "Ctrl+S")
    assert user.message == "Saved mine.playground." and not shown(user, QFileDialog)
    assert rows_in(path) == len(user.dataset) and title(user) == "mine.playground"


def test_reopening_gives_the_same_run_and_view(launch, user, tmp_path):
    add_point(user)
    set_c(user, 0.3)
    user.key("Ctrl+2")
    user.window.documents.save_to(tmp_path / "a.playground")
    weights = user.frame.selected.weights
    other = launch()
    other.key("Ctrl+O")
    name_file(other, tmp_path / "a.playground")
    assert np.array_equal(other.frame.selected.weights, weights)
    assert other.session.view == user.session.view and title(other) == "a.playground"


def test_opening_is_one_step_and_the_users_points_wait(user, saved):
    add_point(user)
    mine = user.dataset
    user.window.documents.opener.open_file(saved)
    assert title(user) == saved.name and waiting_data(user) == (mine,)
    user.key("Ctrl+Z")
    assert user.dataset is mine and title(user) == "My points*"


def test_after_a_change_of_data_set_saving_asks_for_a_name(user, saved, tmp_path):
    before = saved.read_bytes()
    user.window.documents.opener.open_file(saved)
    user.settle().key("I", "Ctrl+S")
    name_file(user, tmp_path / "iris")
    assert saved.read_bytes() == before and rows_in(tmp_path / "iris.playground") == 150


def test_other_settings_loaded_for_the_same_points_belong_to_no_file(user, saved):
    documents, session = user.window.documents, user.session
    documents.opener.open_file(saved)
    own = user.settle().session.scene
    session.load(replace(own, experiment=replace(own.experiment, seed=7)))
    assert documents.path is None and not user.window.isWindowModified()
    edits.show_waiting(session, session.waiting[-1])
    assert documents.path == saved and not user.window.isWindowModified()


def test_points_back_from_the_data_menu_still_belong_to_their_file(user, tmp_path):
    add_point(user)
    user.window.documents.save_to(tmp_path / "mine.playground")
    user.settle().key("I")
    edits.show_waiting(user.session, user.session.waiting[0])
    assert title(user) == "mine.playground"


def test_a_scene_whose_file_was_replaced_is_unsaved_again(user, tmp_path):
    path = tmp_path / "a.playground"
    add_point(user)
    user.window.documents.save_to(path)
    user.settle().key("I")
    user.window.documents.save_to(path)
    user.settle().key("Ctrl+Z")
    assert title(user) == "My points*" and user.window.documents.path is None


def test_a_file_changed_elsewhere_is_not_replaced_unasked(user, saved):
    user.window.documents.opener.open_file(saved)
    user.settle()
    saved.write_text("someone else's work")
    user.key("Ctrl+S")
    answer(user, "Cancel")
    assert saved.read_text() == "someone else's work"
    user.key("Ctrl+S")
    answer(user, "Replace")
    assert rows_in(saved) == 12


def test_an_edit_during_a_save_is_still_unsaved_after_it(user, tmp_path):
    user.window.documents.save_to(tmp_path / "a.playground")
    set_c(user, 5)
    assert title(user) == "a.playground*"


def test_a_pending_save_ends_before_the_window_closes(user, tmp_path):
    edits.show_dataset(user.session, generate(30_000, 2, 1, 0, 0))
    for name in ("a", "b"):
        user.window.documents.save_to(tmp_path / f"{name}.playground")
    user.window.close()
    assert rows_in(tmp_path / "a.playground") == rows_in(tmp_path / "b.playground") == 30_000


def test_a_failed_save_names_the_file_and_keeps_the_mark(user, saved, monkeypatch):
    before = saved.read_bytes()
    add_point(user)
    user.window.documents.save_to(saved / "below.playground")
    assert "Could not write below.playground" in user.message
    user.until(lambda: not user.window.documents.autosaver.pending)
    fill_the_disk(monkeypatch)
    user.window.documents.save_to(saved)
    assert saved.name in user.message and "no space left" in user.message
    assert saved.read_bytes() == before and title(user) == "My points*"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "newer version"),
    ],
)
def test_a_file_that_cannot_be_opened_changes_nothing(user, saved, spoil, words):
    saved.write_text(spoil(saved.read_text(encoding="utf-8")), encoding="utf-8")
    user.window.documents.opener.open_file(saved)
    assert saved.name in user.message and words in user.message
    assert not user.session.history.can_undo and title(user) == "My points"


def test_a_file_named_at_the_start_is_saved_in_place(launch, saved):
    user = launch(finish(load_scene(saved)))
    user.window.documents.adopt(saved)
    assert title(user) == saved.name
    set_c(user, 4)
    user.key("Ctrl+S")
    assert title(user) == saved.name
    assert finish(load_scene(saved)).experiment.models[0].C == 4


def test_a_name_with_qts_placeholder_stays_as_it_is(launch):
    experiment = odd_scene().experiment
    dataset = replace(experiment.dataset, name="a[*]b <b>x</b>")
    user = launch(replace(odd_scene(), experiment=replace(experiment, dataset=dataset)))
    assert title(user) == "a[*]b <b>x</b>"


def test_recent_files_come_newest_first_and_lose_those_that_are_gone(user, saved, tmp_path):
    documents = user.window.documents
    assert entries(menu_of(user, documents.opener.fill_recent)) == []
    documents.opener.open_file(saved)
    user.settle()
    documents.save_to(tmp_path / "b.playground")
    menu = menu_of(user.settle(), documents.opener.fill_recent)
    names = [text.split(" — ")[0] for text in entries(menu)]
    assert names == ["b.playground", saved.name.replace("&", "&&"), "Clear This List"]
    user.pick(menu, "a&b")
    assert title(user) == saved.name
    (tmp_path / "b.playground").unlink()
    user.pick(menu, "b.playground")
    assert "does not exist" in user.message
    assert len(entries(menu_of(user, documents.opener.fill_recent))) == 2


def test_a_dropped_file_opens_and_is_never_moved(user, saved):
    assert drop(user, saved) == Qt.DropAction.CopyAction
    assert title(user) == saved.name


def test_a_dropped_link_is_declined(user):
    assert drop(user, QUrl("mailto:nobody")) is None


def test_a_lesson_file_goes_to_the_lessons(user, tmp_path):
    drop(user, Path(shutil.copy(built_in_lessons()[0].path, tmp_path / "week 1.LESSON")))
    assert user.window.lessons.pane.title.text() == "A number or a class"


@pytest.mark.parametrize("keys", ["Ctrl+O", "Ctrl+Shift+S"])
def test_a_file_dialog_starts_beside_the_last_file(user, tmp_path, keys):
    (folder := tmp_path / "class 9b").mkdir()
    save_to = folder / "a.playground"
    finish(save_scene(odd_scene(), save_to))
    drop(user, save_to)
    user.key("I", keys)
    dialog = shown(user, QFileDialog)
    assert Path(dialog.directory().absolutePath()) == folder
    dialog.reject()


def test_canceling_the_file_dialog_does_nothing(user, tmp_path):
    user.key("Ctrl+Shift+S")
    shown(user, QFileDialog).reject()
    assert refocus(user).message == "" and not list(tmp_path.glob("*.playground"))
