"""Asks for the size and the shape of a generated data set."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.samples import check_generated, generate
from playground.session import edits
from playground.session.session import Session
from playground.session.text.typed_numbers import parse_number, parse_ratio, parse_whole
from playground.ui.base.controls import described, label
from playground.ui.dialogs.opening import Opening


class GeneratorDialog(QDialog):
    """Its fields are text, since a spin box drops keys in silence: 9:1 would become 91."""

    def __init__(self, session: Session, opening: Opening, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._opening = session, opening
        self.setWindowTitle("Generate Points")
        self._form = QFormLayout(self)
        self.points = self._field("Points", "How many points, in all", "200")
        self.classes = self._field("Classes", "Each class is one cloud", "2")
        tip = "At 9 : 1, each other class has nine times as many points as the last"
        self.ratio = self._field("Class ratio", tip, "1 : 1")
        self.noise = self._field("Noise", "How much the clouds spread and overlap", "1")
        tip = "Further features that say nothing about the class"
        self.extra = self._field("Useless features", tip, "0")
        self.seed = self._field("Seed", "The same seed gives the same points", "0")
        self.refusal = label(wrap=True)
        self._form.addRow(self.refusal)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton("Generate", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)
        self.points.selectAll()

    def accept(self) -> None:
        try:
            wholes = self.points, self.classes, self.extra, self.seed
            points, classes, extra, seed = (parse_whole(field.text()) for field in wholes)
            noise, ratio = parse_number(self.noise.text()), parse_ratio(self.ratio.text())
            check_generated(points, classes, noise, extra, seed, ratio)
        except BadInput as error:
            self.refusal.setText(str(error))
            self.adjustSize()
            return
        self.refusal.clear()
        task = _generated(points, classes, noise, extra, seed, ratio)
        features = tuple(range(extra + 2))
        session = self._session
        self._opening.replace(
            task, lambda made: edits.show_dataset(session, made, features), session.report
        )
        super().accept()

    def _field(self, name: str, tip: str, text: str) -> QLineEdit:
        field = described(QLineEdit(text), name, tip)
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._form.addRow(name, field)
        return field


def _generated(
    points: int, classes: int, noise: float, extra: int, seed: int, ratio: float
) -> Task[Dataset]:
    yield None
    return generate(points, classes, noise, extra, seed, ratio)
