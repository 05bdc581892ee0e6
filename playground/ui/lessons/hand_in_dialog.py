"""Asks for the student's name, and says what is still missing."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPushButton, QWidget

from playground.core.words import counted
from playground.files.lessons.hand_in import MAX_NAME
from playground.ui.base import theme
from playground.ui.base.controls import column, described, label

_MOST_LINES = 8


class HandInDialog(QDialog):
    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hand In")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = described(
            QLineEdit(name, maxLength=MAX_NAME), "Your name", "As your teacher knows it"
        )
        self.missing = label(wrap=True)
        self.save = described(QPushButton("Save…"), "Save", "Choose where to save the hand-in")
        cancel = described(QPushButton("Cancel"), "Cancel", "Go on working")
        buttons = QDialogButtonBox()
        buttons.addButton(self.save, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(cancel, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        note = label("All your work goes into one file, which you give to your teacher.", "muted")
        asking = column(label("Your name", "strong"), self.field)
        layout = column(asking, self.missing, note, buttons, spacing=theme.current().px(12))
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.save.setDefault(True)
        self.field.textChanged.connect(self._follow_name)
        self._follow_name()

    @property
    def name(self) -> str:
        return " ".join(self.field.text().split())

    def show_missing(self, lines: Sequence[str]) -> None:
        """One line for each page that lacks something."""
        more = len(lines) - _MOST_LINES
        shown = [*lines[:_MOST_LINES], *[f"…and {counted(more, 'more page')}"] * (more > 0)]
        text = "\n".join(["You can hand in now, but some work is left:", *shown])
        self.missing.setText(text if lines else "Every exercise has an answer.")

    def _follow_name(self) -> None:
        self.save.setEnabled(bool(self.name))
