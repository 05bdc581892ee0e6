"""A long-lived background thread that runs generators."""

import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

_gui_at_rest = threading.Event()
_gui_at_rest.set()


@contextmanager
def workers_held() -> Iterator[None]:
    """Make workers wait at their next yield. Sharing the GIL with them halves the frame rate."""
    outermost = _gui_at_rest.is_set()
    _gui_at_rest.clear()
    try:
        yield
    finally:
        if outermost:
            _gui_at_rest.set()


@dataclass(eq=False)
class Job:
    """The worker writes these fields and the GUI reads them; `done` is written last."""

    task: Generator[Any, None, Any]
    progress: float | None = None
    result: Any = None
    error: Exception | None = None
    done: bool = False


class Worker:
    """The latest job of each kind wins, and an earlier kind interrupts a later one."""

    def __init__(self, name: str, kinds: Sequence[str]) -> None:
        self.kinds = tuple(kinds)
        self._jobs: dict[str, Job] = {}
        self._dropped: list[Job] = []
        self._stopping = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True)
        self._thread.start()

    def submit(self, kind: str, task: Generator[Any, None, Any]) -> Job:
        job = Job(task)
        with self._changed:
            self.cancel(kind)
            self._jobs[kind] = job
        return job

    def promote(self, old: str, kind: str) -> None:
        """Let the job of the kind `old`, if it is still running, carry on in place of `kind`."""
        with self._changed:
            self.cancel(kind)
            if old in self._jobs:
                self._jobs[kind] = self._jobs.pop(old)

    def cancel(self, kind: str) -> None:
        with self._changed:
            if kind in self._jobs:
                self._dropped.append(self._jobs.pop(kind))
            self._changed.notify()

    def stop(self) -> None:
        """Drop every job and wait for the thread. Nothing else ever waits for a worker."""
        with self._changed:
            self._stopping = True
            for kind in self.kinds:
                self.cancel(kind)
        self._thread.join()

    def _serve(self) -> None:
        while self._take_turn():
            # The time limit covers a dialog or a shutdown that begins while workers are held.
            _gui_at_rest.wait(0.05)

    def _take_turn(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._dropped or self._stopping)
            dropped, self._dropped = self._dropped, []
            kind = next((kind for kind in self.kinds if kind in self._jobs), "")
            job, stopping = self._jobs.get(kind), self._stopping
        for old in dropped:
            _advance(old, close=True)
        if job and _advance(job):
            with self._changed:
                self._jobs = {kind: other for kind, other in self._jobs.items() if other is not job}
        return not stopping


def _advance(job: Job, close: bool = False) -> bool:
    """Run a job to its next yield, or let it clean up. Says whether it has ended."""
    try:
        if close:
            job.task.close()
        elif isinstance(progress := next(job.task), float):
            job.progress = progress
    except StopIteration as stop:
        job.result, job.done = stop.value, True
    except Exception as error:
        job.error, job.done = error, True
    return job.done
