"""How the program was started: from a terminal or the desktop, packaged or from a checkout."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

# Where Linux desktops without a journal collect what their programs print.
_DESKTOP_LOGS = (
    "~/.xsession-errors",
    "~/.local/share/sddm/xorg-session.log",
    "~/.local/share/sddm/wayland-session.log",
)


def has_console() -> bool:
    """Whether a person or a script reads what is printed."""
    if sys.__stdin__ and not sys.__stdin__.closed and sys.__stdin__.isatty():
        return True
    return _is_read(sys.__stdout__) or _is_read(sys.__stderr__)


def is_packaged() -> bool:
    return bool(getattr(sys, "frozen", False))


def chosen_folder() -> Path | None:
    """The working folder, if the user went there in order to start the program."""
    try:
        folder = Path.cwd().resolve()
    except OSError:  # It has been deleted.
        return None
    reserved = [Path(sys.executable).parent] if is_packaged() else []
    reserved += [Path(windows)] if (windows := os.environ.get("SYSTEMROOT")) else []
    checkout = Path(__file__).resolve().parents[2]
    if folder in (folder.parent, checkout) or not has_console():
        return None
    return None if any(folder.is_relative_to(each.resolve()) for each in reserved) else folder


def _is_read(stream: TextIO | None) -> bool:
    """Windows gives a program no streams, Finder the null device, and Linux a log or its socket."""
    if stream is None or stream.closed:
        return False
    status = os.fstat(stream.fileno())
    for log in _DESKTOP_LOGS:
        with suppress(OSError, RuntimeError):  # There is no such log, or no home.
            if os.path.samestat(status, Path(log).expanduser().stat()):
                return False
    return stream.isatty() or stat.S_ISFIFO(status.st_mode) or stat.S_ISREG(status.st_mode)
