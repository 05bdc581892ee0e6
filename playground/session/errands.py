"""Slow work other than training, with its results handed over on the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.core.task import T, Task
from playground.session.worker import Job, Worker, workers_held

# In order of priority. An analysis belongs to one experiment; file work outlives edits.
ANALYSES = ("verdicts", "pairs", "hulls", "best_lines", "margins", "landscape", "sweep")
FILE_WORK = ("save", "lesson", "open", "export", "draft", "autosave")


@dataclass(frozen=True)
class _Errand:
    job: Job
    done: Callable[[Any], None]
    progress: Callable[[float], None] | None
    failed: Callable[[Exception], None]


class Errands:
    def __init__(self, wake: Callable[[], None], failed: Callable[[Exception], None]) -> None:
        self._wake, self._failed = wake, failed
        self._workers = Worker("analysis", ANALYSES), Worker("files", FILE_WORK)
        self._running: dict[str, _Errand] = {}

    def start(
        self,
        kind: str,
        task: Task[T],
        done: Callable[[T], None],
        progress: Callable[[float], None] | None = None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        """Replace any errand of this kind. A canceled errand calls none of its callbacks."""
        job = self._worker(kind).submit(kind, task)
        self._running[kind] = _Errand(job, done, progress, failed or self._failed)
        self._wake()

    def cancel(self, *kinds: str) -> None:
        for kind in kinds:
            if self._running.pop(kind, None):
                self._worker(kind).cancel(kind)

    def busy(self, *kinds: str) -> bool:
        """Whether an errand of these kinds, or of any kind, has yet to report."""
        return any(kind in self._running for kind in kinds or self._running)

    def poll(self) -> None:
        for kind, errand in list(self._running.items()):
            job = errand.job
            if self._running.get(kind) is not errand:
                continue
            if job.done:
                del self._running[kind]
                if job.error:
                    errand.failed(job.error)
                else:
                    with workers_held():
                        errand.done(job.result)
            elif errand.progress and job.progress is not None:
                errand.progress(job.progress)

    def stop(self) -> None:
        self._running.clear()
        for worker in self._workers:
            worker.stop()

    def _worker(self, kind: str) -> Worker:
        return next(worker for worker in self._workers if kind in worker.kinds)
