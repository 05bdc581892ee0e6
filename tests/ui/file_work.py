"""What the tests of opening, saving and exporting do alike."""

import errno
import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from tests.ui.driver import opened_by

ODD_NAMES = ("<b>x</b>", "=1+1", '"""', "a&b")


def odd_scene():
    values = [[k + 0.1 * i, k % 2 + 0.2 * i] for k in range(4) for i in range(3)]
    labels = [k for k in range(4) for _ in range(3)]
    return Scene(Experiment(Dataset.of("<i>a&b</i>", ("u<v", "w&"), ODD_NAMES, values, labels)))


def add_point(user, x=0.5, y=2.0):
    before = len(user.dataset)
    user.click(user.canvas, user.pixel(x, y))
    assert len(user.settle().dataset) == before + 1


def set_c(user, C):
    user.session.commit_model(replace(user.session.model, C=C))


def waiting_data(user):
    return tuple(each.scene.experiment.dataset for each in user.session.waiting)


def shown(user, kind):
    return next((w for w in user.window.findChildren(kind) if w.isVisible()), None)


def refocus(user):
    user.window.activateWindow()
    return user.until(user.window.isActiveWindow).settle()


def name_file(user, path, name_filter=""):
    """Type a name into the file dialog that is open, and press Enter."""
    dialog = shown(user, QFileDialog)
    if name_filter:
        dialog.selectNameFilter(next(f for f in dialog.nameFilters() if name_filter in f))
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    return user.settle() if shown(user, QMessageBox) else refocus(user)


def answer(user, text):
    box = shown(user, QMessageBox)
    assert box.textFormat() == Qt.TextFormat.PlainText
    user.click(next(button for button in box.buttons() if button.text() == text))
    return refocus(user)


def menu_of(user, fill):
    menu = QMenu(user.window)
    fill(menu)
    return menu


def entries(menu):
    return [a.text() for a in menu.actions() if a.isEnabled() and a.text() and not opened_by(a)]


def drop(user, what):
    """Drag text, a file or a URL over the window and let go. Gives the action that was taken."""
    content = QMimeData()
    if isinstance(what, str):
        content.setText(what)
    else:
        content.setUrls([QUrl.fromLocalFile(str(what)) if isinstance(what, Path) else what])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = actions, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    at = QPointF(300, 300)
    for event in (QDragEnterEvent(at.toPoint(), *rest), QDropEvent(at, *rest)):
        QApplication.sendEvent(user.window.windowHandle(), event)
        if not event.isAccepted():
            return None
    user.settle()
    return event.dropAction()


def fill_the_disk(monkeypatch):
    """A full disk shows at the latest when the bytes are flushed to it."""

    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)
