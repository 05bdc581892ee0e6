"""How far slow work has come, and a way to stop it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QVBoxLayout, QWidget

from playground.ui.base import theme
from playground.ui.base.controls import described, label

_STEPS = 1000


class ProgressBar(QProgressBar):
    """Moves to and fro until it is told a share."""

    def __init__(self) -> None:
        super().__init__(maximum=0, textVisible=False)
        self.setAccessibleName("Progress")

    def show_share(self, share: float | None) -> None:
        self.setMaximum(0 if share is None else _STEPS)
        self.setValue(round(min(share or 0, 1) * _STEPS))


class ProgressDialog(QDialog):
    """Cancel and Esc reject it."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Working")
        self.message = label(text, wrap=True)
        self.bar = ProgressBar()
        buttons = QDialogButtonBox()
        self.cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        described(self.cancel, "Cancel", "Stop, and leave everything as it was")
        # It appears unasked, so a Space or an Enter meant for the window must not cancel.
        self.cancel.setAutoDefault(False)
        self.message.setFocus()
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        for part in (self.message, self.bar, buttons):
            layout.addWidget(part)
        self.setMinimumWidth(theme.current().px(380))
