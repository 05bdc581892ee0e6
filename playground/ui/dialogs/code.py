"""Show the code: the function of the selected model's method."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from playground.core.data.target import TargetKind
from playground.core.models.algorithms import Method
from playground.core.models.method_choice import method_for
from playground.session.session import Session
from playground.session.text import code
from playground.ui.base import theme
from playground.ui.base.controls import column, label
from playground.ui.base.screen_fit import resize_within_screen


class CodeDialog(QDialog):
    """It stays open beside the plot, and follows the choice of algorithm and solver."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Code")
        self._session = session
        self._shown: tuple[Method, TargetKind] | None = None
        self.heading, self.remark = label(look="headline"), label(look="muted", wrap=True)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Code")
        self.text.setCenterOnScroll(True)  # So that any line can be scrolled to the top.
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.text.setStyleSheet(f'font-family: "{family}"; font-size: {theme.BODY}px')
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.rejected.connect(self.reject)
        layout = column(self.heading, self.remark, self.text, buttons, spacing=8)
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)
        resize_within_screen(self, 920, 620)
        session.changed.connect(self._follow)

    def present(self) -> None:
        self.show()
        self.raise_()
        self._follow()

    def _show_source(self, source: str) -> None:
        """The imports are there for copying, and must not push the method out of sight."""
        self.text.setPlainText(source)
        lines = enumerate(source.splitlines())
        first = next((number for number, line in lines if line.startswith("def ")), 0)
        self.text.verticalScrollBar().setValue(first)

    def _follow(self) -> None:
        if self.isVisible():
            model, target = self._session.model, self._session.experiment.dataset.target
            problem = self._session.frame.problem if self._session.frame else None
            method = method_for(problem, model)
            if (method, target.kind) != self._shown:
                self._shown = method, target.kind
                self._show_source(code.source(model, target.kind, problem))
            self.heading.setText(code.title(model, problem))
            self.remark.setText(code.remark(model, target.shown_count, target.kind, problem))
