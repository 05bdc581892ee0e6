"""Connects the pane's fields and its status to the work on the page on screen."""

from PySide6.QtCore import QObject, Signal

from playground.session.exercises.checking import Result, Status
from playground.session.session import Session
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.page_results import PageResults
from playground.ui.lessons.pane import LessonPane

_NOT_ENTERED = Result(Status.UNANSWERED, "type a number, and press Enter")
_ANSWER_SHOWN = Result(Status.UNCHECKED, "the answer is not checked. Back returns to your work")
_ELSEWHERE = Result(Status.UNCHECKED, "this plot is not the page’s, so it is not checked")


class ExerciseForm(QObject):
    typed = Signal()  # The number or the words have changed.

    def __init__(
        self, session: Session, player: LessonPlayer, results: PageResults, pane: LessonPane
    ) -> None:
        super().__init__(pane)
        self._session, self._player, self._results, self._pane = session, player, results, pane
        self._typing = False  # The number is work at once, but is judged only once it is entered.
        pane.number.textEdited.connect(self._number_typed)
        pane.number.editingFinished.connect(self._number_entered)
        pane.words.edited.connect(self._words_typed)
        results.changed.connect(self.show_status)

    def show_status(self) -> None:
        if not (shown := self._player.shown):
            return
        is_own, check = shown.owns(self._session.document), shown.page.check
        self._pane.back_to_work.setVisible(bool(shown.page.exercise) and not is_own)
        if not check:
            return
        result = self._results.on_screen(shown)
        if check.spec.typed:
            if self._typing or result.status is Status.UNANSWERED:
                result = _NOT_ENTERED
        elif not is_own:
            result = _ELSEWHERE
        elif shown.page_player.hides_own_work and result.status is not Status.PENDING:
            # "Not yet" would seem to speak of the answer that is on the plot.
            own = Result(result.status, f"in your own work, {result.finding}")
            result = own if result.status is Status.DONE else _ANSWER_SHOWN
        self._pane.status.show_result(result)

    def _number_typed(self, text: str) -> None:
        if shown := self._player.shown:
            shown.number, shown.progress.worked_on, self._typing = text, shown.page.id, True
            self.show_status()
            self.typed.emit()

    def _number_entered(self) -> None:
        self._typing = False
        self.show_status()

    def _words_typed(self, words: str) -> None:
        if shown := self._player.shown:
            shown.words, shown.progress.worked_on = words, shown.page.id
            self.typed.emit()
