"""The error in training and on the held-out points, with the figures that qualify it."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.locks import Lockable
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import choices, headline, sparse_sums
from playground.ui.base import theme
from playground.ui.base.controls import Button, Line, column, holder, label, row
from playground.ui.base.locking import lockable
from playground.ui.base.menu_entries import refilled
from playground.ui.base.popover import DropButton
from playground.ui.menus.held_out_menu import fill_held_out

_WIDTH, _WIDEST_CHOICE = 330, 150


class Result(QWidget):
    def __init__(self, session: Session, choose_test_file: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._subject: object = None
        self.headline, self.held_out = Line("headline"), Line("headline")
        self.headline.match(self.held_out)
        self.qualifier, self.test_qualifier = Line("small"), Line("small")
        self.details, self.boundary, self.best = Line("muted"), Line("muted"), Line("muted")
        self.sparsity = Line("muted")
        self.test_on = DropButton("Test on", "Keep some rows out of training, to test the model on")
        self.test_on.setMaximumWidth(_WIDEST_CHOICE)
        lockable(session, self.test_on, Lockable.POINTS)
        fill = partial(fill_held_out, session=session, choose_file=choose_test_file)
        self.test_menu = self.test_on.opens(refilled(QMenu(self), fill))
        self._training = label("training", "muted")
        self._training.setContentsMargins(4, 0, 4, 0)
        self.show_best = Button(
            "Show",
            "Draw a line that makes the fewest errors possible (M)",
            lambda: session.look(best_line=not session.view.best_line),
            "link",
        )
        self._first, self._second = row(self.headline, self._training), row(self.held_out)
        best = row(self.best, self.show_best)
        for layout in (self._first, self._second, best):
            layout.setStretch(0, 1)
        self._best_row = holder(best)
        self._best_row.hide()
        self.setContentsMargins(0, 0, 0, 3)
        self.held_out.setContentsMargins(0, 3, 0, 0)
        self.setLayout(
            column(
                *(self._first, self.qualifier, self._second, self.test_qualifier),
                *(self.details, self.sparsity, self.boundary, self._best_row),
                spacing=0,
            )
        )
        self._tests: bool | None = None
        session.changed.connect(self._refresh)
        session.framed.connect(self._show_frame)
        self._refresh()

    def _refresh(self) -> None:
        rows = choices.test_rows(self._session.experiment)
        self.test_on.show_words(f"test: {rows}" if rows else "Test on", rows)
        if bool(rows) is not self._tests:
            self._tests = bool(rows)
            (self._first if rows else self._second).removeWidget(self.test_on)
            place = self._second if rows else self._first
            place.addWidget(self.test_on, alignment=Qt.AlignmentFlag.AlignVCenter)
            self._training.setVisible(bool(rows))
            self.held_out.setVisible(bool(rows))
            for line in (self.headline, self.held_out):
                line.show_look("figure" if rows else "headline")

    def _show_frame(self, frame: Frame) -> None:
        problem, fit = frame.problem, frame.selected
        self.headline.setText(headline.headline(frame, fit))
        nothing = "–" if len(problem.test) else "No test points"
        self.held_out.setText(headline.test_headline(frame) or nothing)
        # A line keeps its place while the subject is the same, so that nothing jumps in playback.
        task = (
            problem.label,
            problem.kind,
            frame.experiment.features,
            self._tests,
            frame.verdict_hidden,
        )
        subject = self._session.document, task, fit.model.algorithm, fit.is_own_line
        is_new, self._subject = subject != self._subject, subject
        for line, holding, text in (
            (self.qualifier, self.qualifier, headline.qualifier(frame)),
            (self.test_qualifier, self.test_qualifier, headline.qualifier(frame, tested=True)),
            (self.details, self.details, self._fitting(headline.details(frame))),
            (self.sparsity, self.sparsity, sparse_sums.sparsity(problem)),
            (self.boundary, self.boundary, headline.slope_and_intercept(frame)),
            (self.best, self._best_row, headline.best_possible(frame)),
        ):
            line.setText(text)
            if text or is_new:
                holding.setVisible(bool(text))
        if len(problem.classes) == 2:
            self.details.show()  # Or else the threshold's slider would jump at the first move.
        self.show_best.show_text("Hide" if frame.view.best_line else "Show")
        self.show_best.setVisible(bool(self.best.text()))

    def _fitting(self, parts: list[str]) -> str:
        """As many as have room, whole. The tooltip has them all."""
        texts = [" · ".join(parts[:count]) for count in range(len(parts), 0, -1)] or [""]
        text = next((t for t in texts if theme.current().width(t) <= _WIDTH), texts[-1])
        self.details.setToolTip(f"<p>{html.escape(texts[0])}</p>" * (text != texts[0]))
        return text
