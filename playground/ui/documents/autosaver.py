"""Keeps a window's unsaved work in its slot, soon after each edit."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from playground.core.limits import CannotWrite
from playground.core.task import Task
from playground.files import autosave
from playground.files.atomic import cause
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable
from playground.session.document import OpenScene
from playground.session.session import Session
from playground.ui.dialogs.file_queue import FileQueue
from playground.ui.documents.autosave_file import AutosaveFile
from playground.ui.documents.unsaved_work import UnsavedWork

_DELAY_MS = 300
# With more values than this, a change of view alone is not worth writing them all again.
_SMALL = 20_000


class Autosaver(QObject):
    def __init__(self, window: QWidget, session: Session, work: UnsavedWork, folder: Path) -> None:
        super().__init__(window)
        self._session, self._work = session, work
        self.file = AutosaveFile(autosave.new_path(folder))
        self._queue = FileQueue(window, session, "autosave")
        self._attempted: object = None  # The state last sent to the slot; None for no work.
        self._relied_on: list[SourceTable] = []  # Tables whose points the slot does not hold.
        self._failing = False
        self._stopped = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)

    @property
    def pending(self) -> bool:
        return self._timer.isActive() or self._queue.busy

    def notice_change(self) -> None:
        """A write under way is never restarted, or steady editing would keep any from ending."""
        if not (self._stopped or self.pending) and self._state() != self._attempted:
            self._timer.start()

    def flush(self) -> bool:
        """Bring the slot up to date, here and now. Says whether all work is safe."""
        if self._queue.busy and self._state() != self._attempted:
            self._queue.drop_now()  # On large data, finishing it would double the wait.
        self._queue.finish_now()
        self._timer.stop()
        self._write(again=self._failing or not all(t.is_unchanged() for t in self._relied_on))
        self._queue.finish_now()
        return not (self._failing and self._attempted)

    def shut_down(self) -> bool:
        self._stopped = True
        safe = self.flush()
        self.file.release()
        return safe

    def _state(self) -> object:
        unsaved = self._work.unsaved
        small = sum(each.scene.experiment.dataset.values.size for each in unsaved) <= _SMALL
        return [(s.scene.experiment, s.scene.view if small else None) for s in unsaved] or None

    def _write(self, again: bool = False) -> None:
        state = self._state()
        if state == self._attempted and not again:
            return
        self._attempted, scenes = state, [_to_save(each) for each in self._work.unsaved]
        self._relied_on = [each.table for each in scenes if each.table and each.points_in_table]
        task = self.file.write(scenes) if state else self._emptied()
        self._queue.add("", task, self._written, partial(self._failed, bool(state)))

    def _emptied(self) -> Task[None]:
        yield None
        self.file.remove()

    def _written(self, _: None) -> None:
        # Removing a file proves nothing about a disk that took none.
        self._failing = self._failing and self._attempted is None
        self.notice_change()

    def _failed(self, had_work: bool, error: Exception) -> None:
        if had_work and not self._failing:
            self._failing = True
            if isinstance(error, OSError):
                error = CannotWrite(
                    f"Autosave cannot write in {self.file.path.parent}: {cause(error)}. "
                    "Save your work with File > Save."
                )
            self._session.report(error)
        self.notice_change()


def _to_save(unsaved: OpenScene) -> SavedScene:
    """Of an import whose points were not edited, the settings are all that needs keeping."""
    table, edited = unsaved.document.table, unsaved.scene.experiment.dataset.edited
    return SavedScene(unsaved.scene, table, bool(table and not edited and table.is_unchanged()))
