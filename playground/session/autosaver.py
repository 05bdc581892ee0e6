"""Keeps files of unsaved work up to date. Scenes and lessons each have a subclass."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from playground.core.task import Task
from playground.files.autosave import AutosaveFolder, remove_autosave
from playground.session.background.file_queue import FileQueue
from playground.session.session import Session

_OUTDATED = object()  # Equals no state.


class Autosaver(QObject):
    """A subclass says what each file should hold, how to write it, and how to word a failure."""

    def __init__(self, session: Session, folder: AutosaveFolder, kind: str, delay_ms: int) -> None:
        super().__init__(session)
        self._session, self.folder = session, folder
        self._queue = FileQueue(self, session.jobs, kind)
        self._sent: dict[Path, object] = {}  # The state last sent to each file.
        self._queued: set[Path] = set()
        self._failed: set[Path] = set()  # The files whose work did not reach the disk.
        self._given_up: Mapping[Path, object] | None = None
        self._reported = self._stopped = False
        self._timer = QTimer(self, singleShot=True, interval=delay_ms)
        self._timer.timeout.connect(self._send)
        folder.remove_leftovers()

    def states(self) -> Mapping[Path, object]:
        """For each file, a value that changes when it needs writing, or None if it should go."""
        raise NotImplementedError

    def write(self, path: Path) -> Task[None]:
        """Take the work as it is now, and give the task that writes it."""
        raise NotImplementedError

    def explained(self, error: Exception) -> Exception:
        """What to tell the user when a write has failed."""
        raise NotImplementedError

    @property
    def pending(self) -> bool:
        return self._timer.isActive() or self._queue.busy

    def is_on_disk(self, path: Path) -> bool:
        return path not in {*self._queued, *self._failed, *self._outdated()}

    def mark_outdated(self, path: Path) -> None:
        self._sent[path] = _OUTDATED

    def notice_change(self) -> None:
        """A write under way is never restarted, or steady editing would keep any from ending."""
        if self._stopped or self.pending or not self._outdated():
            return
        if self._timer.interval():
            self._timer.start()
        else:
            self._send()

    def flush(self) -> bool:
        """Bring the files up to date, here and now. Says whether all work is safe."""
        if self._queued & self._outdated():
            self._queue.cancel_now()  # On large data, finishing it would double the wait.
            while self._queued:
                self.mark_outdated(self._queued.pop())
        self._queue.finish_now()
        self._timer.stop()
        self._send()
        self._queue.finish_now()
        return not self._failed

    def may_close(self) -> bool:
        return self._given_up == self.states() or self.flush()

    def give_up(self) -> None:
        """The user will quit without the work as it is now. A later edit counts again."""
        self._given_up = dict(self.states())

    def shut_down(self) -> bool:
        self._stopped = True
        return self.flush()

    def _outdated(self) -> set[Path]:
        return {path for path, state in self.states().items() if state != self._sent.get(path)}

    def _send(self) -> None:
        """A write that failed is tried again along with the next change."""
        wanted = (self._outdated() | self._failed) - self._queued
        for path, state in self.states().items():
            if path in wanted:
                self._sent[path] = state
                self._queued.add(path)
                if state is None:
                    # A file that cannot be removed costs nothing, and must not hold up quitting.
                    ended = partial(self._ended, path)
                    self._queue.add(_removal(path), ended, ended)
                else:
                    task = _in_folder(path.parent, self.write(path))
                    self._queue.add(task, partial(self._written, path), partial(self._fail, path))

    def _written(self, path: Path, _: None) -> None:
        # Only a write proves that the disk takes files again, so a removal never comes here.
        self._reported = bool(self._failed - {path})
        self._ended(path, None)

    def _ended(self, path: Path, _: object) -> None:
        self._queued.discard(path)
        self._failed.discard(path)
        self.notice_change()

    def _fail(self, path: Path, error: Exception) -> None:
        self._queued.discard(path)
        self._failed.add(path)
        if not self._reported:
            self._reported = True
            self._session.report(self.explained(error))
        self.notice_change()


def _in_folder(folder: Path, write: Task[None]) -> Task[None]:
    folder.mkdir(parents=True, exist_ok=True)
    yield from write


def _removal(path: Path) -> Task[None]:
    yield None
    remove_autosave(path)
