"""Asks for the size and the shape of a generated data set."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from playground.core.data.dataset import Dataset
from playground.core.limits import (
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_ROWS,
    MAX_SEED,
    BadInput,
    check_size,
)
from playground.core.task import Task
from playground.files.samples import MAX_RATIO, generate
from playground.session import edits
from playground.session.session import Session
from playground.ui.base.controls import described, label
from playground.ui.dialogs.opening import Opening


class GeneratorDialog(QDialog):
    def __init__(self, session: Session, opening: Opening, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._opening = session, opening
        self.setWindowTitle("Generate Points")
        self._form = QFormLayout(self)
        self.points = self._whole("Points", "How many points, in all", 2, MAX_ROWS, 200)
        self.classes = self._whole("Classes", "Each class is one cloud", 2, MAX_CLASSES, 2)
        tip = "At 9 : 1, each other class has nine times as many points as the last"
        self.ratio = self._whole("Class ratio", tip, 1, MAX_RATIO, 1)
        self.ratio.setSuffix(" : 1")
        self.noise = QDoubleSpinBox(minimum=0, maximum=5, singleStep=0.25, value=1)
        self._add("Noise", "How much the clouds spread and overlap", self.noise)
        tip = "Further features that say nothing about the class"
        self.extra = self._whole("Useless features", tip, 0, MAX_FEATURES - 2, 0)
        self.seed = self._whole("Seed", "The same seed gives the same points", 0, MAX_SEED, 0)
        self.refusal = label(wrap=True)
        self._form.addRow(self.refusal)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton("Generate", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)
        self.points.selectAll()

    def accept(self) -> None:
        points, extra = self.points.value(), self.extra.value()
        try:
            check_size(points, extra + 2)
        except BadInput as error:
            self.refusal.setText(str(error))
            return
        classes, noise, seed = self.classes.value(), self.noise.value(), self.seed.value()
        task = _generated(points, classes, noise, extra, seed, self.ratio.value())
        features = tuple(range(extra + 2))
        session = self._session
        self._opening.replace(
            task, lambda made: edits.show_dataset(session, made, features), session.report
        )
        super().accept()

    def _whole(self, name: str, tip: str, low: int, high: int, value: int) -> QSpinBox:
        box = QSpinBox(minimum=low, maximum=high, value=value)
        box.setGroupSeparatorShown(True)
        self._add(name, tip, box)
        return box

    def _add(self, name: str, tip: str, box: QSpinBox | QDoubleSpinBox) -> None:
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        described(box, name, tip).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._form.addRow(name, box)


def _generated(
    points: int, classes: int, noise: float, extra: int, seed: int, ratio: int
) -> Task[Dataset]:
    yield None
    return generate(points, classes, noise, extra, seed, ratio)
