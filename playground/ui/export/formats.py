"""One drawing as pixels, SVG or PDF."""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from playground.ui.base import theme
from playground.ui.drawing.renderer import Images, Renderer

# A 16:9 slide in points, so that text of 14 pixels is 14 points on it.
WIDTH, HEIGHT = 960, 540
PAGE = QRectF(0, 0, WIDTH, HEIGHT)
Drawing = Callable[[Renderer], object]

_SHARPNESS = 2
_CREATOR = "Linear Playground"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# These are narrower than Inter, so text that falls back on them runs into nothing.
_OTHER_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def encoded(suffix: str, drawing: Drawing, title: str) -> bytes:
    if suffix == ".png":
        return png(image(drawing))
    return _svg(drawing, title) if suffix == ".svg" else _pdf(drawing, title)


def image(drawing: Drawing, ratio: int = _SHARPNESS, images: Images | None = None) -> QImage:
    result = QImage(WIDTH * ratio, HEIGHT * ratio, QImage.Format.Format_RGB32)
    result.setDevicePixelRatio(ratio)
    _draw(drawing, result, images)
    # Whoever receives the image should see all of its pixels.
    result.setDevicePixelRatio(1)
    per_meter = round(72 * ratio / 0.0254)
    result.setDotsPerMeterX(per_meter)
    result.setDotsPerMeterY(per_meter)
    return result


def png(picture: QImage) -> bytes:
    buffer = _buffer()
    if not QImageWriter(buffer, b"png").write(picture):
        raise MemoryError
    return bytes(buffer.data().data())


def _svg(drawing: Drawing, title: str) -> bytes:
    buffer = _buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(72)
    generator.setSize(QSize(WIDTH, HEIGHT))
    generator.setViewBox(PAGE)
    generator.setTitle(title)
    generator.setDescription(f"Drawn by {_CREATOR}")
    _draw(drawing, generator)
    text = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode(errors="replace"))
    family = f'font-family="{theme.family()}'
    return text.replace(f'{family}"', f'{family}, {_OTHER_FONTS}"').encode()


def _pdf(drawing: Drawing, title: str) -> bytes:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setResolution(72)
    writer.setPageSize(QPageSize(QSizeF(WIDTH, HEIGHT), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(_CREATOR)
    _draw(drawing, writer)
    return bytes(buffer.data().data())


def _draw(drawing: Drawing, device: QPaintDevice, images: Images | None = None) -> None:
    with QPainter(device) as painter:
        painter.fillRect(PAGE, theme.LIGHT.paper)
        drawing(Renderer(painter, theme.LIGHT, images, vector=not isinstance(device, QImage)))


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
