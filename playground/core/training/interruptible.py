"""Running the user's own generator a few milliseconds at a time, whether or not it yields.

It runs on a thread of its own, under a trace function, as in a debugger. Between any two of its
lines it can then be paused, so that the window keeps the GIL, or stopped.
"""

import os
import sys
import sysconfig
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from types import CodeType, FrameType
from typing import Any, Generic, Self

from playground.core.task import T

_TURN_SECONDS = 0.003
# Stopping in the middle of a library could leave one of its locks held.
_LIBRARIES = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[2]) + os.sep,
    "<frozen",
)


class _Stop(BaseException):
    def __init__(self, owner: "Interruptible[Any]") -> None:
        self._owner = owner

    def __del__(self) -> None:
        self._owner.after_stop()


class Interruptible(Generic[T]):
    def __init__(self, values: Iterator[T], code: CodeType | None) -> None:
        """`code` is the user's function, which counts as theirs wherever it is installed."""
        self.line = code.co_firstlineno if code else 0  # The last of the user's lines that ran.
        self.seconds_since_yield = 0.0
        self.ended = False
        self.error: BaseException | None = None
        self._values, self._file = values, code and code.co_filename
        self._turns: SimpleQueue[None] = SimpleQueue()
        self._reports: SimpleQueue[T | None] = SimpleQueue()
        self._at_work = self._stopping = self._unwound = False
        self._turn_ends = 0.0
        self._frame: FrameType | None = None
        # A daemon, since a call that never returns cannot be stopped, and must not block the exit.
        self._thread = threading.Thread(target=self._run, name="custom solver", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping = True
        self._turns.put(None)
        self._watch_closely()
        self._thread.join(0.05)

    def advance(self) -> T | None:
        """Give it a turn. The result is the next value, if it came to one."""
        started = time.perf_counter()
        if not self._at_work:
            self._at_work = True
            self._turns.put(None)
        value = None
        try:
            value = self._reports.get(timeout=2 * _TURN_SECONDS)
            self._at_work, self.ended = False, self._unwound
        except Empty:
            self._watch_closely()
        self.seconds_since_yield += time.perf_counter() - started
        if value is not None:
            self.seconds_since_yield = 0.0
        return value

    def is_users(self, code: CodeType) -> bool:
        return code.co_filename == self._file or not code.co_filename.startswith(_LIBRARIES)

    def after_stop(self) -> None:
        """A bare `except:` swallows the stop, which also ends the tracing. Sleep for good, then."""
        if threading.current_thread() is self._thread and not self._unwound:
            threading.Event().wait()

    def _watch_closely(self) -> None:
        """A loop within one line, such as `while True: pass`, never comes to a new line."""
        if self._at_work and (frame := self._frame):
            frame.f_trace_opcodes = True

    def _run(self) -> None:
        try:
            self._await_turn()
            sys.settrace(self._trace_call)
            for value in self._values:
                self._reports.put(value)
                self._await_turn()
        except _Stop:
            self._unwound = True
        except BaseException as error:  # Even exit() ends only the solver.
            self._unwound, self.error = True, error
        sys.settrace(None)
        self._unwound, self._frame = True, None
        self._reports.put(None)

    def _await_turn(self) -> None:
        if not self._stopping:
            self._turns.get()
        if self._stopping:
            raise _Stop(self)
        self._turn_ends = time.perf_counter() + _TURN_SECONDS

    def _trace_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._trace_line if self.is_users(frame.f_code) else None

    def _trace_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "opcode"):
            self.line, self._frame = frame.f_lineno or self.line, frame
            if time.perf_counter() > self._turn_ends:
                frame.f_trace_opcodes = False
                self._reports.put(None)
                self._await_turn()
        return self._trace_line
