"""A file queue that shows a progress dialog when a task takes a while."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from playground.session.background.file_queue import FileQueue
from playground.session.background.jobs import BackgroundJobs

if TYPE_CHECKING:
    from playground.ui.dialogs.progress import ProgressDialog

_DELAY_MS, _REFRESH_MS = 400, 50


class ProgressQueue(FileQueue):
    """A task without a text never gets a dialog."""

    def __init__(self, window: QWidget, jobs: BackgroundJobs, kind: str) -> None:
        super().__init__(window, jobs, kind)
        self._window = window
        self.dialog: ProgressDialog | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._show_progress)
        self.advanced.connect(self._follow)

    def _follow(self) -> None:
        self._timer.stop()
        dialog, self.dialog = self.dialog, None
        if dialog:
            dialog.accept()
        if self.current and self.current.text:
            self._timer.start(_DELAY_MS)

    def _show_progress(self) -> None:
        from playground.ui.dialogs.progress import ProgressDialog

        if not (queued := self.current):
            self.cancel()  # The window has closed.
            return
        if not self.dialog:
            self.dialog = ProgressDialog(self._window, queued.text)
            self.dialog.rejected.connect(self._rejected)
            self.dialog.open()
            self._timer.setInterval(_REFRESH_MS)
        self.dialog.bar.show_share(queued.share)

    def _rejected(self) -> None:
        self.dialog = None
        self.cancel()
