"""The one file, lesson or generated data set that is on its way to the screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from playground.core.task import T, Task
from playground.session.background.jobs import BackgroundJobs
from playground.ui.dialogs.progress_queue import ProgressQueue


class Opening(ProgressQueue):
    """A window has one, so that what was asked for last is what the user gets."""

    def __init__(self, window: QWidget, jobs: BackgroundJobs) -> None:
        super().__init__(window, jobs, "open")

    def replace(
        self,
        task: Task[T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
        text: str = "",
    ) -> None:
        """Whatever was being opened is canceled."""
        self.cancel()
        self.add(task, done, failed, text)
