"""The curves of a panel on screen. This is the only module that imports pyqtgraph."""

from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QWidget

from playground.ui.panels.chart import Chart, Curve

# Stroking one wide path takes time in the square of its length, so a longer one goes in pieces.
_LONGEST_PATH = 60
_LARGEST_PANEL = 16_384


class _CurveItem(pg.PlotCurveItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """The frame clips every curve, so searching the data for its bounds would be wasted."""
        return QRectF(0, 0, _LARGEST_PANEL, _LARGEST_PANEL)


class _Layer:
    """The long-lived items of one plot."""

    def __init__(self) -> None:
        self.frame = QGraphicsRectItem()
        self.frame.setPen(Qt.PenStyle.NoPen)
        self.frame.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
        self._items: list[pg.PlotCurveItem] = []
        self._shown: dict[int, tuple[Curve, float]] = {}

    def show(self, chart: Chart) -> None:
        self.frame.setRect(chart.clip)
        while len(self._items) < len(chart.curves):
            self._items.append(_CurveItem(antialias=True))
            self._items[-1].setParentItem(self.frame)
        for index, item in enumerate(self._items):
            item.setVisible(index < len(chart.curves))
        for index, curve in enumerate(chart.curves):
            self._update(index, curve, chart.theme.scale)

    def _update(self, index: int, curve: Curve, scale: float) -> None:
        old, old_scale = self._shown.get(index, (None, 0.0))
        self._shown[index] = curve, scale
        item, stroke = self._items[index], (curve.color, curve.width, curve.dashes, scale)
        if not old or (old.color, old.width, old.dashes, old_scale) != stroke:
            # Qt draws a line of one pixel ten times faster than any wider one.
            width = curve.width * scale if curve.width > 1 or curve.dashes else 1
            pen = QPen(curve.color, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            if curve.dashes:
                pen.setDashPattern(curve.dashes)
            item.setPen(pen)
        if not old or not np.array_equal(old.pixels, curve.pixels, equal_nan=True):
            item.setData(*curve.pixels.T, connect="finite")
        pieces = len(curve.pixels) > _LONGEST_PATH and curve.width > 1 and not curve.dashes
        item.setSegmentedLineMode("on" if pieces else "off")


class CurveView(pg.GraphicsView):  # type: ignore[misc]
    """Covers its panel, pixel for pixel, and leaves the mouse and the keys to it."""

    def __init__(
        self, parent: QWidget, behind: Callable[[QPainter], None], over: Callable[[QPainter], None]
    ) -> None:
        super().__init__(parent, background=None)
        self._behind, self._over = behind, over
        self._layers: list[_Layer] = []
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        # What lies behind the curves changes with every frame.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.lower()

    def show_charts(self, charts: Sequence[Chart], area: QRect) -> None:
        self.setGeometry(area)
        while len(self._layers) < len(charts):
            self._layers.append(_Layer())
            self.addItem(self._layers[-1].frame)
        for index, layer in enumerate(self._layers):
            layer.frame.setVisible(index < len(charts))
        for layer, chart in zip(self._layers, charts, strict=False):
            layer.show(chart)
        self.setVisible(bool(charts))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        self._behind(painter)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        self._over(painter)
