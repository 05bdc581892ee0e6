"""File work done in turn on the worker, which the GUI thread can finish when the program ends."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Signal

from playground.core.task import T, Task, finish
from playground.session.background.jobs import BackgroundJobs


@dataclass(eq=False)
class QueuedTask:
    """A task that the GUI thread can take over from the worker, between two of its steps."""

    text: str  # What a progress dialog says of it.
    task: Task[Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    share: float | None = None
    outcome: tuple[Any, Exception | None] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def steps(self) -> Task[None]:
        while self.outcome is None:
            with self.lock:
                if self.outcome is None:
                    self._advance()
            try:
                yield None
            except GeneratorExit:
                self.abandon()
                raise

    def abandon(self) -> None:
        # Closing a temporary file on a full disk fails, and nobody is waiting to hear it.
        with self.lock, suppress(OSError):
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
    """A new job would replace the last one of its kind. Here a task waits for its turn."""

    advanced = Signal()  # Another task is the current one, or none is.
    canceled = Signal()  # The tasks that were waiting will never report.

    def __init__(self, parent: QObject, jobs: BackgroundJobs, kind: str) -> None:
        super().__init__(parent)
        self._jobs, self._kind = jobs, kind
        self._waiting: deque[QueuedTask] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def current(self) -> QueuedTask | None:
        """None as well once the workers have stopped."""
        return self._waiting[0] if self._jobs.busy(self._kind) else None

    def add(
        self,
        task: Task[T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
        text: str = "",
    ) -> None:
        self._waiting.append(QueuedTask(text, task, done, failed))
        if len(self._waiting) == 1:
            self._advance()

    def cancel(self) -> None:
        if self._take_all():
            self.canceled.emit()

    def cancel_now(self) -> None:
        """Cancel, and return only once nothing more can reach the disk."""
        for queued in self._waiting:
            queued.abandon()
        self.cancel()

    def finish_now(self) -> None:
        """Do the rest on this thread, because the program is about to end."""
        for queued in self._waiting:
            finish(queued.steps())
        for queued in self._take_all():
            queued.report()

    def _take_all(self) -> list[QueuedTask]:
        taken = list(self._waiting)
        self._waiting.clear()
        self._jobs.cancel(self._kind)
        self.advanced.emit()
        return taken

    def _advance(self) -> None:
        if self._waiting:
            self._jobs.start(self._kind, self._waiting[0].steps(), self._ended)
        self.advanced.emit()

    def _ended(self, _: None) -> None:
        queued = self._waiting.popleft()
        self._advance()
        queued.report()
