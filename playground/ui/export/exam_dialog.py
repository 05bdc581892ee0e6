"""Choosing what a picture leaves out, with a preview."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QWidget

from playground.core.limits import BadInput
from playground.session.picture_parts import Without
from playground.ui.base.controls import Switch, column, described, label, row

_PREVIEW = QSize(640, 360)
_PARTS = {
    "model": ("The model", "Its name, boundary, regions, mistakes, equation and counts"),
    "verdict": ("The verdict", "Whether the points are separable, the proof and the best line"),
    "captions": ("Captions", "The heading, the counts, the equation and the notes on the plot"),
    "key": ("The key", "The names of the classes, and what each mark means"),
}
_Action = Callable[[Without], object]


class ExamDialog(QDialog):
    """It keeps its choices, so that a series of figures comes out alike."""

    def __init__(self, parent: QWidget, draw: _Action, copy: _Action, save: _Action) -> None:
        super().__init__(parent)
        self._draw = draw
        self.setWindowTitle("Export for an Exam")
        self.preview = label(wrap=True)
        self.preview.setFixedSize(_PREVIEW + QSize(2, 2))
        self.preview.setFrameShape(QFrame.Shape.StyledPanel)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.switches = {
            part: Switch(text, tip, lambda _: self._redraw())
            for part, (text, tip) in _PARTS.items()
        }
        for part in ("model", "verdict"):
            self.switches[part].setChecked(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.rejected.connect(self.reject)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        described(self.copy, "Copy", "Put this picture on the clipboard")
        described(self.save, "Save", "Write this picture to a file")
        self.copy.clicked.connect(lambda: self._finish(copy))
        self.save.clicked.connect(lambda: self._finish(save))
        choices = row(label("Leave out", "strong"), *self.switches.values(), None, spacing=18)
        layout = column(self.preview, choices, buttons, spacing=12)
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)

    @property
    def without(self) -> Without:
        return {part for part, switch in self.switches.items() if switch.isChecked()}

    def present(self, has_verdict: bool) -> None:
        self.switches["verdict"].setVisible(has_verdict)
        self.preview.setText("Drawing…")
        self.open()
        self._redraw()

    def show_picture(self, image: QImage) -> None:
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        picture = QPixmap.fromImage(image.scaledToWidth(round(_PREVIEW.width() * ratio), smooth))
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)
        self._offer(True)

    def show_refusal(self, error: BadInput) -> None:
        self.preview.setText(str(error))
        self._offer(False)

    def _offer(self, possible: bool) -> None:
        self.copy.setEnabled(possible)
        self.save.setEnabled(possible)
        self.save.setDefault(True)

    def _redraw(self) -> None:
        self._draw(self.without)

    def _finish(self, action: _Action) -> None:
        self.accept()
        action(self.without)
