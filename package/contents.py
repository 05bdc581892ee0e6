"""What a package leaves out of all that PyInstaller would collect."""

import re
import sys
from pathlib import PurePath

UNUSED_MODULES = [
    # For the tests and the tools
    *("_pytest", "hypothesis", "matplotlib", "mypy", "openpyxl", "pygments", "pytest", "rich"),
    *("defusedxml", "psutil", "setuptools", "sklearn", "threadpoolctl"),
    # The program opens no connection and no database.
    *("ssl", "_ssl", "_hashlib", "sqlite3", "tkinter", "readline", "curses", "PySide6.QtNetwork"),
    *("PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    # Of SciPy, only the sparse arrays are used. The rest would bring a second OpenBLAS.
    *(f"scipy.{name}" for name in ("linalg", "special", "ndimage", "spatial", "stats", "signal")),
    *("scipy.interpolate", "scipy.optimize", "scipy.sparse.linalg", "scipy.sparse.csgraph"),
]

_UNUSED_FILES = re.compile(
    r"opengl32sw|/translations/|pyqtgraph/icons/peegee|scipy\.libs/.*openblas"
    r"|Qt6?(Qml|Quick|Network|Pdf|VirtualKeyboard|EglFS|EglFs|Wayland|WlShell)"
    r"|/(egldeviceintegrations|generic|tls|networkinformation|wayland-[\w-]+|xcbglintegrations)/"
    r"|/(lib)?q(direct2d|minimal|eglfs|linuxfb|vnc|vkkhr|wayland|gtk3|tiff|webp|icns|tga|wbmp|pdf)"
    r"|/libqtvirtualkeyboard|\.dist-info/(?!METADATA)"
    r"|^(ucrtbase|api-ms-win-.*)\.dll"  # Windows 10 has them.
)
# Linux libraries that Qt or Python needs, and that a desktop may lack or have in another version.
# It has all the others, and its own copies fit its drivers and its fonts.
_CARRIED_LIBRARIES = re.compile(
    r"lib(xcb-(cursor|icccm|image|keysyms|render-util|util|xkb)|xkbcommon|ffi|bz2|lzma|python)"
)


def is_needed(name: str, source: str) -> bool:
    """`name` is a file's place in the package, and `source` is where it was found."""
    if sys.platform == "linux" and PurePath(source).parent.name.endswith("-linux-gnu"):
        return bool(_CARRIED_LIBRARIES.match(name))
    places = name, source.rpartition("site-packages")[2]
    return not any(_UNUSED_FILES.search(place.replace("\\", "/")) for place in places)
