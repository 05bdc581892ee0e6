"""File work done in turn on the worker, behind a progress dialog when it takes a while."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from playground.core.task import T, Task, finish
from playground.session.session import Session

if TYPE_CHECKING:
    from playground.ui.dialogs.progress import ProgressDialog

_PATIENCE_MS = 400


@dataclass(eq=False)
class _QueuedTask:
    """A task that the GUI thread can take over from the worker, between two of its steps."""

    text: str
    task: Task[Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    share: float | None = None
    outcome: tuple[Any, Exception | None] | None = None
    turn: threading.Lock = field(default_factory=threading.Lock)

    def steps(self) -> Task[None]:
        while self.outcome is None:
            with self.turn:
                if self.outcome is None:
                    self._advance()
            try:
                yield None
            except GeneratorExit:
                self.abandon()
                raise

    def abandon(self) -> None:
        # Closing a draft on a full disk fails, and nobody is waiting to hear it.
        with self.turn, suppress(OSError):
            self.outcome = self.outcome or (None, None)
            self.task.close()

    def report(self) -> None:
        assert self.outcome
        result, error = self.outcome
        self.outcome = None, None  # An error's traceback leads back here.
        if error:
            self.failed(error)
        else:
            self.done(result)

    def _advance(self) -> None:
        try:
            if (share := next(self.task)) is not None:
                self.share = share
        except StopIteration as stop:
            self.outcome = stop.value, None
        except Exception as error:
            self.outcome = None, error


class FileQueue(QObject):
    """A new errand would drop the last one of its kind. Here it waits for its turn."""

    def __init__(self, window: QWidget, session: Session, kind: str) -> None:
        super().__init__(window)
        self._window, self._session, self._kind = window, session, kind
        self._waiting: deque[_QueuedTask] = deque()
        self.dialog: ProgressDialog | None = None
        self._watch = QTimer(self)
        self._watch.timeout.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(
        self,
        text: str,
        task: Task[T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Without a `text` there is never a dialog."""
        self._waiting.append(_QueuedTask(text, task, done, failed or self._session.report))
        if len(self._waiting) == 1:
            self._start()

    def cancel(self) -> None:
        if self._waiting:
            self._waiting.clear()
            self._session.jobs.cancel(self._kind)
        self._rest()

    def drop_now(self) -> None:
        """Cancel, and return only once nothing more can reach the disk."""
        for queued in self._waiting:
            queued.abandon()
        self.cancel()

    def finish_now(self) -> None:
        """Do the rest on this thread, because the program is about to end."""
        for queued in self._waiting:
            finish(queued.steps())
        finished = list(self._waiting)
        self.cancel()
        for queued in finished:
            queued.report()

    def _start(self) -> None:
        queued = self._waiting[0]
        self._session.jobs.start(self._kind, queued.steps(), self._ended)
        if queued.text:
            self._watch.start(_PATIENCE_MS)

    def _ended(self, _: None) -> None:
        queued = self._waiting.popleft()
        self._rest()
        if self._waiting:
            self._start()
        queued.report()

    def _rest(self) -> None:
        self._watch.stop()
        dialog, self.dialog = self.dialog, None
        if dialog:
            dialog.accept()

    def _show_progress(self) -> None:
        from playground.ui.dialogs.progress import ProgressDialog

        if not self._session.jobs.busy(self._kind):
            self.cancel()  # Other work of this kind took its place, or the window has closed.
            return
        queued = self._waiting[0]
        if not self.dialog:
            self.dialog = ProgressDialog(self._window, queued.text)
            self.dialog.rejected.connect(self._canceled)
            self.dialog.open()
            self._watch.setInterval(50)
        self.dialog.bar.show_share(queued.share)

    def _canceled(self) -> None:
        self.dialog = None
        self.cancel()
