"""Slow work is a generator, so that whoever drives it can show progress and drop it."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")

# Yields the share done (0 to 1) or None every few milliseconds, and returns its result.
Task = Generator[float | None, None, T]


def finish(task: Generator[Any, None, T]) -> T:
    """Run a task to its end here and now."""
    while True:
        try:
            next(task)
        except StopIteration as stop:
            result: T = stop.value
            return result


def silently(task: Generator[Any, None, T]) -> Generator[None, None, T]:
    """Run a task inside another: its pauses pass through, and what it yields does not."""
    while True:
        try:
            next(task)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield None
