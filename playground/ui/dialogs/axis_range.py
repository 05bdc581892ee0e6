"""Typing the range of an axis."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from playground.core.limits import BadInput
from playground.core.scene import with_range
from playground.session.session import Session
from playground.session.text.formatting import amount, short
from playground.session.text.typed_numbers import parse_number
from playground.ui.base import theme
from playground.ui.base.controls import column, described, label, row


class AxisRangeDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, axis: int) -> None:
        super().__init__(parent)
        self._session, self._axis = session, axis
        experiment, (low, high) = session.experiment, session.view.box[axis]
        self._column = experiment.axes[axis]
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Axis Range")
        digits = 3 + len(str(int(max(abs(low), abs(high)) / (high - low))))
        self.low, self.high = (
            described(QLineEdit(amount(value, digits).replace(",", "")), name, tip)
            for value, name, tip in (
                (low, "From", "The lowest value in sight"),
                (high, "To", "The highest value in sight"),
            )
        )
        self.message = label(wrap=True)
        self.message.setStyleSheet(f"color: {theme.current().bad};")
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        name = label(f"Show {short(experiment.dataset.table.names[self._column], 40)}")
        layout = column(
            name, row(label("from"), self.low, label("to"), self.high), self.message, buttons
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.low.selectAll()

    def accept(self) -> None:
        session = self._session
        try:
            if session.experiment.axes[self._axis : self._axis + 1] == (self._column,):
                low, high = parse_number(self.low.text()), parse_number(self.high.text())
                session.look(
                    box=with_range(session.view.box, self._axis, low, high), shared_scale=False
                )
        except BadInput as error:
            self.message.setText(str(error))
        else:
            super().accept()


def ask_for_range(parent: QWidget, session: Session, axis: int) -> None:
    AxisRangeDialog(parent, session, axis).open()
