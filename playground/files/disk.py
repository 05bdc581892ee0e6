"""Reading a file that someone named, and telling whether it has changed since."""

import sys
from contextlib import suppress
from pathlib import Path

from playground.core.limits import MAX_FILE_BYTES, BadInput
from playground.core.task import Task

Stamp = tuple[int, int]  # A file's time of change and its size.


def stamp_of(path: Path) -> Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def same_file(one: Path, other: Path) -> bool:
    """Also by way of a link, or of another case where the file system ignores that."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> Task[bytes]:
    yield 0.0
    try:
        too_large = path.stat().st_size > limit
        if not too_large:
            with path.open("rb") as file:
                # A pipe does not know its size.
                data = file.read(limit + 1 if not path.is_file() else -1)
    except FileNotFoundError:
        raise BadInput(f"The file {path} does not exist.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {_why_unreadable(path, error)}.") from None
    if too_large or len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit >> 20:,} MB.")
    return data


def _why_unreadable(path: Path, error: OSError) -> str:
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    cause = (error.strerror or str(error)).lower()
    # Python gives the same error for a file that is held open as for one that is forbidden.
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return f"{cause}. If another program, such as Excel, has it open, close it there"
    return cause
