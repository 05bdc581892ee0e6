"""Slow work other than training, with its results handed over on the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.core.task import T, Task
from playground.session.background.worker import Job, Worker, workers_held

# In order of priority. An analysis belongs to one experiment; file work outlives edits.
_ANALYSIS_KINDS = (
    "verdicts",
    "pairs",
    "hulls",
    "best_lines",
    "margins",
    "landscape",
    "ranking",
    "sweep",
    "exercise",
    "further",
)
# Each kind has one owner, since a new job replaces the last one of its kind.
_FILE_KINDS = (
    "save",
    "save_lesson",
    "hand_in",
    "open",
    "preview",
    "sort",
    "export",
    "draft",
    "work",
    "autosave",
    "exam_preview",
)


@dataclass(frozen=True)
class _Started:
    job: Job
    done: Callable[[Any], None]
    progress: Callable[[float], None] | None
    failed: Callable[[Exception], None]


class BackgroundJobs:
    def __init__(self, wake: Callable[[], None], failed: Callable[[Exception], None]) -> None:
        self._wake, self._failed = wake, failed
        self._workers = Worker("analysis", _ANALYSIS_KINDS), Worker("files", _FILE_KINDS)
        self._running: dict[str, _Started] = {}

    def start(
        self,
        kind: str,
        task: Task[T],
        done: Callable[[T], None],
        progress: Callable[[float], None] | None = None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Replace any job of this kind. A canceled job calls none of its callbacks."""
        job = self._worker(kind).submit(kind, task)
        self._running[kind] = _Started(job, done, progress, failed or self._failed)
        self._wake()

    def cancel(self, *kinds: str) -> None:
        for kind in kinds:
            if self._running.pop(kind, None):
                self._worker(kind).cancel(kind)

    def busy(self, *kinds: str) -> bool:
        """Whether a job of these kinds, or of any kind, has yet to report."""
        return any(kind in self._running for kind in kinds or self._running)

    def poll(self) -> None:
        for kind, started in list(self._running.items()):
            job = started.job
            if self._running.get(kind) is not started:
                continue
            if job.done:
                del self._running[kind]
                if job.error:
                    started.failed(job.error)
                else:
                    with workers_held():
                        started.done(job.result)
            elif started.progress and job.progress is not None:
                started.progress(job.progress)

    def stop(self) -> None:
        self._running.clear()
        for worker in self._workers:
            worker.stop()

    def _worker(self, kind: str) -> Worker:
        return next(worker for worker in self._workers if kind in worker.kinds)
