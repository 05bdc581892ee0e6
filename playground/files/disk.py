"""Reading a file that someone named, and telling whether it has changed since."""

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
        cause = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise BadInput(f"Cannot read {path}: {cause}.") from None
    if too_large or len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit >> 20:,} MB.")
    return data
