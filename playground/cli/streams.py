"""Standard output and error, made alike on every system."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TextIO, cast


@contextmanager
def standard_streams() -> Iterator[None]:
    """Inside, both streams exist, and a reader that has gone raises BrokenPipeError."""
    with redirect_stdout(_prepared(sys.stdout)), redirect_stderr(_prepared(sys.stderr)):
        yield


def _prepared(stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        if not stream.isatty():
            # Windows would write its old code page, and add a CR to each line break in a cell.
            asked_for = os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if asked_for else "utf-8", newline="\n")
        stream.reconfigure(errors="backslashreplace")
    return cast(TextIO, _Output(stream)) if stream else io.StringIO()


class _Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            raise self._failure(error) from None

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise self._failure(error) from None

    def _failure(self, error: OSError) -> OSError:
        """Windows calls a closed pipe an invalid argument."""
        is_pipe = stat.S_ISFIFO(os.fstat(self._stream.fileno()).st_mode)
        if error.errno != errno.EPIPE and not (error.errno == errno.EINVAL and is_pipe):
            return error
        # Python flushes once more on exit, which must not fail.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        return BrokenPipeError()
