"""The program's icon, in the formats that each system wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from package.project import ROOT

_SIDE = 1024


def write_icon(path: Path) -> Path:
    """The suffix chooses the format: .ico, .icns or .png."""
    image = QImage(_SIDE, _SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources/icons/app.svg")).render(painter)
    Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(image.constBits())).save(path)
    return path
