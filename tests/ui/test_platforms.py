"""What differs on Windows, on a Mac, and on German and French keyboards."""

import re
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QStandardPaths, Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTextBrowser

from playground.files import launch as launching
from playground.ui.base import shortcuts
from playground.ui.base.keys import belongs_to_text
from playground.ui.base.recent_files import RecentFiles
from playground.ui.documents.open_requests import OpenRequests

Key, Modifier = Qt.Key, Qt.KeyboardModifier
TAKEN_ON_A_MAC = ["F11", "Ctrl+H", "Ctrl+M", "Ctrl+,", "Ctrl+.", "Ctrl+Space", "Meta+Left"]


def press_in_top_row(user, digit, key, modifiers=Modifier.NoModifier):
    place = shortcuts.digit_row()[digit - 1]
    event = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, place, place, 0)
    QApplication.sendEvent(user.canvas, event)


def first_keys(user):
    return [action.shortcut() for action in user.window.menu_bar.commands if action.shortcuts()]


def test_french_digits_need_no_shift(user):
    press_in_top_row(user, 2, Key.Key_Eacute)
    assert user.window.tools.label == 1
    press_in_top_row(user, 5, Key.Key_ParenLeft)  # There is no fifth class.
    press_in_top_row(user, 1, Key.Key_Exclam, Modifier.ShiftModifier)
    press_in_top_row(user, 1, Key.Key_Ampersand, Modifier.AltModifier)
    assert user.window.tools.label == 1
    press_in_top_row(user, 3, Key.Key_QuoteDbl, Modifier.ControlModifier)
    assert user.session.view.picture == "score"


def test_no_menu_shows_a_key_that_needs_alt_gr(user):
    shown = [key.toString() for key in first_keys(user)]
    assert not [key for key in shown if "Alt" in key or key[-1] in "[]{}\\|@#~^`"]
    speed = user.session.playback.speed
    for faster, slower in ((">", "["), ("]", "<")):
        user.key(faster)
        assert user.session.playback.speed > speed
        user.key(slower)
        assert user.session.playback.speed == speed


def test_alt_gr_types_into_a_field_on_windows(qapp, monkeypatch):
    monkeypatch.setattr(shortcuts, "sys", SimpleNamespace(platform="win32"))
    control, alt = Modifier.ControlModifier, Modifier.AltModifier
    for held, types in ((control | alt, True), (control, False), (alt, False)):
        event = QKeyEvent(QEvent.Type.ShortcutOverride, Key.Key_BracketLeft, held, "[")
        assert belongs_to_text(event, QLineEdit()) == types


def test_a_mac_gets_its_own_keys_and_moves_only_about_and_quit(launch, monkeypatch):
    monkeypatch.setattr(shortcuts, "sys", SimpleNamespace(platform="darwin"))
    user = launch()
    assert not [key for key in TAKEN_ON_A_MAC if QKeySequence(key) in first_keys(user)]
    assert "Del" not in user.window.toolbar.clear.toolTip()
    actions = [
        a for menu in user.window.menu_bar.menus.values() for a in menu.actions() if a.text()
    ]
    assert [a.text() for a in actions if a.menuRole() != QAction.MenuRole.NoRole] == [
        "&Quit",
        "&About",
    ]
    user.key("Ctrl+Backspace", "Ctrl+Meta+F")
    assert not len(user.dataset)
    assert user.window.appearance.presenting


def test_a_presentation_ends_when_the_system_leaves_the_full_screen(user):
    user.key("F5")
    user.settle().window.windowHandle().setWindowStates(Qt.WindowState.WindowNoState)
    user.until(lambda: not user.window.appearance.presenting, 10)
    assert user.window.sidebar.isVisible()
    assert not user.window.isFullScreen()


def test_a_full_screen_from_before_a_presentation_stays(user):
    user.window.showFullScreen()
    user.settle().key("F5", "Esc")
    assert user.window.isFullScreen()
    assert user.window.sidebar.isVisible()


def test_a_file_from_finder_opens_once_no_dialog_waits(user, qapp, qtbot):
    saved = Path(__file__).parents[1] / "files" / "version-2-number.playground"
    requests = OpenRequests(user.window, user.window.documents.opener.open_file)
    requests.listen(qapp)
    user.window.show_about()
    QApplication.sendEvent(qapp, QFileOpenEvent(str(saved)))
    qapp.removeEventFilter(requests)
    qtbot.wait(300)
    assert not user.window.documents.path
    user.window.findChild(QTextBrowser).window().done(QDialog.DialogCode.Rejected)
    user.until(lambda: user.window.documents.path == saved.resolve(), 20)


@pytest.mark.parametrize("from_terminal", [True, False])
def test_dialogs_start_in_documents_unless_a_folder_was_chosen(
    from_terminal, settings, tmp_path, monkeypatch
):
    (documents := tmp_path / "Documents").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launching, "has_console", lambda: from_terminal)
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(documents))
    assert RecentFiles(settings).folder().samefile(tmp_path if from_terminal else documents)


def test_weights_take_decimal_commas_and_a_refusal_says_how_they_were_read(user):
    user.key("L")
    field = user.settle().window.sidebar.settings.own_line.weights
    user.type(field, "0,5; 2; 1")
    assert user.session.experiment.line == (0.5, 2, 1)
    user.type(field, "2,1; 0")
    assert "read as in 2.1; 0" in user.message


def test_about_names_the_license_the_notices_and_every_dependency(user, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    user.window.show_about()
    page = user.window.findChild(QTextBrowser)
    needed = [re.match(r"[\w-]+", each)[0] for each in metadata.requires("linear-playground")]
    names = [
        "MIT License",
        "NOTICES.txt",
        *(name.lower().removesuffix("-essentials") for name in needed),
    ]
    text = page.toPlainText().lower()
    page.window().close()
    assert [name for name in names if name.lower() not in text] == []
