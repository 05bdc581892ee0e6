"""Stacks the parts of the right column."""

from PySide6.QtWidgets import QFrame, QWidget

from playground.session.session import Session
from playground.ui.column.comparison import Comparison
from playground.ui.column.result import Result
from playground.ui.column.settings import Settings
from playground.ui.controls import column, rule

_WIDTH = 364


class Column(QFrame):
    def __init__(self, session: Session, panels: QWidget) -> None:
        super().__init__()
        self.setObjectName("column")
        self.setFixedWidth(_WIDTH)
        self.settings = Settings(session)
        self.result = Result(session)
        self.comparison = Comparison(session)
        layout = column(
            self.settings, rule(), self.result, self.comparison, rule(), panels, spacing=7
        )
        layout.setStretchFactor(panels, 1)
        layout.setContentsMargins(16, 10, 16, 6)
        self.setLayout(layout)
