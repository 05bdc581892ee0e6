"""One line on a terminal's standard error that says what a long command is doing."""

import os
import sys
import time
from collections.abc import Generator
from typing import Any

from playground.core.task import T

PATIENCE_SECONDS = 1.0  # A command that is done by then shows nothing.
_REDRAW_SECONDS = 0.1
_STARTED = time.monotonic()


def watched(activity: str, task: Generator[Any, None, T]) -> T:
    """Run a task to its end. It may yield the share done, or words for where it stands."""
    on_terminal = sys.stderr.isatty()
    due, detail, width = _STARTED + PATIENCE_SECONDS, "", 0
    try:
        while True:
            if on_terminal and (now := time.monotonic()) >= due:
                line = f"{activity}{detail} ({now - _STARTED:.0f} s)"[: _room()]
                due, width = now + _REDRAW_SECONDS, max(width, len(line))
                _write(line.ljust(width))
            try:
                state = next(task)
            except StopIteration as stop:
                result: T = stop.value
                return result
            if isinstance(state, float | str):
                detail = f": {state:.0%}" if isinstance(state, float) else f": {state}"
    finally:
        if width:
            _write(" " * (width + len("^C")) + "\r")


def _room() -> int:
    """A line that wraps could not be erased, and the terminal may add a ^C."""
    return (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3


def _write(text: str) -> None:
    print(f"\r{text}", end="", file=sys.stderr, flush=True)
