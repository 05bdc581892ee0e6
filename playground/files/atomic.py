"""Writing a file so that it is always either all old or all new."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from playground.core.limits import CannotWrite
from playground.core.task import Task

TEMPORARY_FILES = ".playground-*.tmp"
_HELD_OPEN = (5, 32, 33)  # Windows' access denied, sharing violation and lock violation.
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2)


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
        _replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(temporary)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    _sync_folder(target.parent)


def _replace(temporary: Path, target: Path) -> None:
    """Windows renames no open file. A virus scanner lets go in a moment, and Excel does not."""
    for pause in (0, *_RETRY_SECONDS):
        time.sleep(pause)
        try:
            temporary.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
    raise OSError(errno.EBUSY, "Another program, such as Excel, seems to have it open")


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
    remedy = "close it there and try again" if error.errno == errno.EBUSY else "try another folder"
    return CannotWrite(
        f"Could not write {path.name} in {path.absolute().parent}: {cause(error)}. "
        f"Nothing was changed; {remedy}."
    )


def cause(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def write_bytes(path: Path, data: bytes) -> Task[None]:
    yield None
    with replacing(path) as file:
        file.write(data)
