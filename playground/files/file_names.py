"""Names to propose for new files. They are valid on every system, since files get passed on."""

import os
import re
from itertools import count
from pathlib import Path

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
# Windows takes these for devices, whatever follows the first dot.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)
_LONGEST_STEM, _SHORTEST_CUT = 60, 12
_MOST_BYTES = 200  # Linux allows a name 255, with its number and its suffix.
_LONGEST_PATH = 250  # Windows allows 259, with the separator and the number.


def file_named(name: str, suffix: str, folder: Path) -> Path:
    """A name that is not taken yet."""
    room = max(_LONGEST_PATH - len(str(folder.absolute())) - len(suffix), _SHORTEST_CUT)
    words = " ".join(_FORBIDDEN.sub(" ", name).split())[: min(room, _LONGEST_STEM)]
    stem = words.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "untitled"
    names = (no_device(f"{stem}{f' {k}' if k > 1 else ''}{suffix}") for k in count(1))
    return next(folder / each for each in names if not os.path.lexists(folder / each))


def no_device(name: str) -> str:
    """con.csv becomes con_.csv."""
    return _DEVICE.sub(r"\1_", name)
