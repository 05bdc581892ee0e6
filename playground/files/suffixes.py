"""The kinds of file that the program writes."""

import re
from pathlib import Path

SAVED = ".playground"
LESSON = ".lesson"
HAND_IN = ".handin"
STILLS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF page"}
PICTURES = (*STILLS, ".gif")
EXPORTS = (*PICTURES, ".py", ".csv")


def is_named_hand_in(path: Path) -> bool:
    """A browser or a learning platform may add to the name, as in "x.handin (1)" or ".json"."""
    return bool(re.search(rf"\{HAND_IN}(?![a-z])", path.name.lower()))
