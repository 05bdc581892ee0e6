import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.saved import save_scenes
from playground.session import edits
from playground.ui.documents import autosave_file
from tests.datasets import values_of
from tests.scenes import load_scene
from tests.ui.driver import opened_by
from tests.ui.file_work import (
    add_point,
    answer,
    entries,
    fill_the_disk,
    menu_of,
    odd_scene,
    set_c,
    waiting_data,
)

_DOOMED = """
import sys, time
from PySide6.QtCore import QSettings
from playground.session import edits
from playground.ui.app import open_window, start_qt

app = start_qt()
window = open_window(QSettings(sys.argv[1], QSettings.Format.IniFormat))
session = window.session
edits.change_points(session, session.experiment.dataset.add([0.125, 0.75], (0, 1), 1))
edits.show_built_in(session, "iris")
while window.documents.autosaver.pending:
    app.processEvents()
print("ready", flush=True)
time.sleep(100)
"""


@pytest.fixture
def folder(settings):
    return Path(settings.fileName()).parent / "autosave"


@pytest.fixture
def start(launch):
    def started():
        user = launch()
        user.window.documents.recovery.offer()
        return user

    return started


def autosaved(user):
    return user.until(lambda: not user.window.documents.autosaver.pending)


def restore(user):
    user.click(user.window.plot.notice.action)
    return user.settle()


def recoverable(user):
    return menu_of(user, user.window.documents.recovery.fill)


def leave_work(start, x=0.5):
    user = start()
    add_point(user, x)
    user.window.close()
    return user.dataset


def test_a_killed_process_leaves_its_points_though_iris_was_on_screen(start, settings, folder):
    command = [sys.executable, "-c", _DOOMED, settings.fileName()]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            # An old lock still counts while its owner lives.
            (lock,) = folder.glob("*.lock")
            os.utime(lock, (time.time() - 3600,) * 2)
            early = start()
            assert early.message == "" and entries(recoverable(early)) == []
        finally:
            process.kill()
            process.communicate()  # On Windows that killed a launcher, whose child dies after it.
    user = start()
    assert "My points" in user.message and "other data set" not in user.message
    assert values_of(restore(user).dataset)[-1].tolist() == [0.125, 0.75]


def test_quitting_right_after_an_edit_loses_nothing(start):
    mine = leave_work(start)
    user = restore(start())
    assert (
        np.array_equal(values_of(user.dataset), values_of(mine)) and user.window.isWindowModified()
    )


def test_waiting_points_are_kept_when_the_scene_on_screen_was_saved(start, tmp_path):
    user = start()
    add_point(user)
    mine = user.dataset
    user.key("I")
    user.window.documents.save_to(tmp_path / "iris.playground")
    user.settle().window.close()
    assert np.array_equal(values_of(restore(start()).dataset), values_of(mine))


def test_changed_settings_are_work(start):
    user = start()
    user.key("I")
    set_c(user, 12)
    user.window.close()
    assert restore(start()).session.model.C == 12


def test_looking_is_not_work(start, folder):
    user = start()
    user.key("Ctrl+2", "Home", "I")
    edits.choose_features(user.session, (0, 1, 2))
    edits.show_built_in(user.session, "wine")
    # A lesson's pages may share points that its author placed by hand.
    page = Experiment(replace(BUILT_IN["xor"].load(), edited=True))
    user.session.load(Scene(page))
    user.session.load(Scene(replace(page, seed=3)))
    user.key("I")
    edits.show_waiting(user.session, user.session.waiting[0])
    user.window.close()
    assert not folder.exists() and start().message == ""


def test_saving_or_undoing_the_work_removes_its_autosave(start, folder, tmp_path):
    user = start()
    for put_away in (
        user.session.undo,
        lambda: user.window.documents.save_to(tmp_path / "a.playground"),
    ):
        add_point(user)
        assert autosaved(user) and len(list(folder.glob("*.playground"))) == 1
        put_away()
        assert autosaved(user.settle()) and not list(folder.glob("*.playground"))
    user.window.close()
    assert not list(folder.iterdir())


def test_a_saved_file_left_unchanged_is_not_work(start, folder, tmp_path):
    first = start()
    add_point(first)
    first.window.documents.save_to(tmp_path / "a.playground")
    first.window.close()
    user = start()
    user.window.documents.opener.open_file(tmp_path / "a.playground")
    user.settle().key("I")
    assert len(user.session.waiting) == 1
    user.window.close()
    assert not list(folder.glob("*"))


def test_two_windows_are_both_offered_back(start, folder):
    left = []
    for x in (-1, 1):
        left.append(start())
        assert left[-1].message == ""
        add_point(left[-1], x)
        autosaved(left[-1])
    for user in left:
        user.window.close()
    user = start()
    assert "1 more" in user.message
    assert "Another window" in restore(user).message
    back = [restore(user).dataset, *waiting_data(user)]
    assert sorted(round(values_of(dataset)[-1, 0]) for dataset in back) == [-1, 1]
    user.window.close()
    assert len(list(folder.glob("*.playground"))) == 1
    assert len(restore(start()).session.waiting) == 1


def test_an_ignored_offer_is_not_repeated_and_stays_in_the_menu(start):
    mine = leave_work(start)
    ignoring = start()
    assert "My points" in ignoring.message
    ignoring.window.close()
    user = start()
    assert user.message == ""
    user.pick(recoverable(user), "My points")
    assert np.array_equal(values_of(user.settle().dataset), values_of(mine))
    assert entries(recoverable(user)) == []


def test_undoing_a_restore_loses_nothing(start):
    leave_work(start)
    user = autosaved(restore(start()))
    user.key("Ctrl+Z")
    assert len(entries(recoverable(user))) == 1
    user.window.close()
    assert len(entries(recoverable(start()))) == 1


def test_restored_work_that_is_saved_is_not_offered_again(start, folder, tmp_path):
    leave_work(start)
    user = restore(start())
    user.window.documents.save_to(tmp_path / "a.playground")
    user.window.close()
    assert not list(folder.iterdir())


def test_discarding_asks_first(start, folder):
    leave_work(start)
    user = start()
    for button, remaining in (("Cancel", 1), ("Discard", 0)):
        user.pick(opened_by(recoverable(user).actions()[-1]), "My points")
        answer(user, button)
        assert len(entries(recoverable(user))) == remaining
    assert not list(folder.iterdir())


def test_a_name_stays_plain_text_in_the_offer_and_the_menu(launch, start):
    user = launch(odd_scene())
    set_c(user, 2)
    user.window.close()
    user = start()
    assert "<i>a&b</i> (12 points)" in user.message
    assert entries(recoverable(user))[0].startswith("<i>a&&b</i>")


def test_a_damaged_autosave_says_so_and_changes_nothing(start, folder):
    leave_work(start)
    (path,) = folder.glob("*.playground")
    path.write_bytes(path.read_bytes()[:300])
    user = restore(start())
    assert "damaged" in user.message and not user.session.history.can_undo


def test_a_failing_autosave_says_so_once_and_tries_again_at_the_end(start, monkeypatch):
    user = start()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        for x in (-1, 1):
            add_point(user, x)
            autosaved(user)
    assert len(user.failures) == 1 and "no space left" in user.message
    user.window.close()
    assert len(restore(start()).dataset) == len(user.dataset)


def test_restored_work_keeps_its_old_file_while_no_new_one_can_be_written(start, monkeypatch):
    leave_work(start)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        restore(start()).window.shut_down()
    assert len(entries(recoverable(start()))) == 1


def test_work_that_cannot_be_kept_holds_up_quitting_until_the_user_insists(start, monkeypatch):
    user = start()
    fill_the_disk(monkeypatch)
    assert user.window.documents.may_close()
    add_point(user)
    assert not user.window.documents.may_close() and "not saved" in user.message
    user.click(user.window.plot.notice.action)
    assert not user.window.isVisible()


def test_a_pending_save_that_fails_holds_up_quitting_once(start, tmp_path):
    user = start()
    documents = user.window.documents
    documents.save_to(tmp_path / "absent" / "a.playground")
    assert not documents.may_close() and "a.playground" in user.message
    assert documents.may_close()


def test_a_folder_that_cannot_be_made_is_reported(start, folder):
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("in the way")
    user = start()
    add_point(user)
    assert "Autosave cannot write" in autosaved(user).message


def test_closing_drops_an_outdated_autosave_and_keeps_the_newest_work(user, folder, monkeypatch):
    begun = []

    def endless_at_first(scenes, path):
        begun.append(scenes)
        while len(begun) == 1:
            yield None
        yield from save_scenes(scenes, path)

    monkeypatch.setattr(autosave_file, "save_scenes", endless_at_first)
    set_c(user, 3)
    user.until(lambda: begun)
    set_c(user, 7)
    assert user.window.close()
    (kept,) = folder.glob("*.playground")
    assert finish(load_scene(kept)).experiment.models[0].C == 7
