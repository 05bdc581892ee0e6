"""Writing a file so that it is always either all old or all new."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from playground.core.limits import CannotWrite
from playground.core.task import Task

TEMPORARY_FILES = ".playground-*.tmp"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and vanishes otherwise."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(TEMPORARY_FILES.replace("*", os.urandom(6).hex()))
    try:
        mode = _mode_to_keep(target)
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(PermissionError):  # Some file systems have no modes.
                    temporary.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(temporary)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    _sync_folder(target.parent)


def _mode_to_keep(target: Path) -> int | None:
    """A rename would replace anything, so refuse here what writing in place would refuse."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut. Windows and some network drives cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_failure(path: Path, error: Exception) -> Exception:
    """The error in words that name the user's file."""
    if not isinstance(error, OSError):
        return error
    return CannotWrite(
        f"Could not write {path.name} in {path.absolute().parent}: {cause(error)}. "
        "Nothing was changed; try another folder."
    )


def cause(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def write_bytes(path: Path, data: bytes) -> Task[None]:
    yield None
    with replacing(path) as file:
        file.write(data)
