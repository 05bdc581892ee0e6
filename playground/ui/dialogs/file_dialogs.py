"""Asking which file to open or to write."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from playground.ui.base.controls import described

Chosen = Callable[[Path], object]


def ask_to_open(
    parent: QWidget, title: str, filters: Sequence[str], folder: Path, chosen: Chosen
) -> None:
    dialog = _dialog(parent, title, [*filters, "All files (*)"])
    dialog.setDirectory(str(folder))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, folder: Path, chosen: Chosen) -> None:
    dialog = _dialog(parent, title, [])
    dialog.setDirectory(str(folder))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_to_write(
    parent: QWidget, title: str, kinds: Mapping[str, str], suggestion: Path, chosen: Chosen
) -> None:
    """`kinds` maps a suffix to its description."""
    suffixes = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
    first = next(iter(kinds))

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            chosen(path)
            return
        path = Path(str(path).rstrip(".") + suffixes.get(dialog.selectedNameFilter(), first))
        # The dialog asked about the name as it was typed, not about this one.
        if os.path.lexists(path):
            question = f"{path.name} already exists. Replace it?"
            confirm(parent, question, "Replace", lambda: chosen(path))
        else:
            chosen(path)

    dialog = _dialog(parent, title, list(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggestion.as_posix())  # With backslashes, Qt shows the path as the name.
    dialog.accepted.connect(accepted)
    dialog.open()


def confirm(parent: QWidget, question: str, action: str, confirmed: Callable[[], object]) -> None:
    """Ask before something that cannot be undone. Enter and Esc both decline."""
    box = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(action)
    yes = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    no = box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    described(yes, action, "This cannot be undone")
    described(no, "Cancel", "Leave everything as it is")
    box.setDefaultButton(no)
    yes.clicked.connect(lambda: confirmed())
    box.open()


def _dialog(parent: QWidget, title: str, filters: Sequence[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    return dialog
