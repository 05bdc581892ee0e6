"""Stacks the parts of the sidebar."""

from PySide6.QtWidgets import QFrame, QWidget

from playground.session.session import Session
from playground.ui.base.controls import column, rule
from playground.ui.sidebar.comparison import Comparison
from playground.ui.sidebar.result import Result
from playground.ui.sidebar.settings import Settings

_WIDTH = 364


class Sidebar(QFrame):
    def __init__(self, session: Session, panels: QWidget) -> None:
        super().__init__()
        self.setObjectName("sidebar")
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
