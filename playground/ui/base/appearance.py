"""Applies a theme to the widgets: the palette, the style sheet and the icons."""

from dataclasses import asdict, replace
from functools import cache
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from playground.files.resources import resource
from playground.ui.base import theme
from playground.ui.base.glyphs import Glyph
from playground.ui.base.theme import Theme

SCHEMES = {"system": "Follow the System", "light": "Light", "dark": "Dark"}


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        scheme = str(settings.value("theme"))
        self.scheme = scheme if scheme in SCHEMES else "system"
        self.presenting = False
        self._scale = 1.0
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def choose(self, scheme: str) -> None:
        self.scheme = scheme
        self._settings.setValue("theme", scheme)
        self.apply()

    def follow_size(self) -> None:
        if self._scale != self._wanted_scale:
            self.apply()

    @property
    def _wanted_scale(self) -> float:
        window = self._window
        return theme.presentation_scale(window.width(), window.height()) if self.presenting else 1.0

    def apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.scheme == "dark" or (self.scheme == "system" and system_is_dark)
        self._scale, colors = self._wanted_scale, theme.DARK if dark else theme.LIGHT
        chosen = replace(colors, scale=self._scale, presenting=self.presenting)
        theme.use(chosen)
        QApplication.setFont(chosen.font(theme.BODY))
        QApplication.setPalette(_palette(chosen))
        self._window.setStyleSheet(_style_sheet(chosen))
        self.changed.emit()


@cache
def icon(name: str, color: str) -> QIcon:
    source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    result = QIcon()
    for size in (20, 60, 120):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(source).render(painter)
        result.addPixmap(pixmap)
    return result


def _palette(colors: Theme) -> QPalette:
    palette, role = QPalette(QColor(colors.track), QColor(colors.paper)), QPalette.ColorRole
    for color, roles in (
        (colors.paper, (role.Base, role.Button, role.ToolTipBase)),
        (colors.panel, (role.AlternateBase,)),
        (colors.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.ink, (role.HighlightedText, role.Link)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.border, (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    return palette


def _style_sheet(colors: Theme) -> str:
    sizes = {
        name.lower(): f"{colors.px(getattr(theme, name))}px"
        for name in ("SMALL", "BODY", "SENTENCE", "TITLE", "EQUATION", "HEADLINE")
    }
    sizes["play_radius"] = f"{colors.grown(44) // 2}px"
    sheets = ("window.qss", "presenting.qss") if colors.presenting else ("window.qss",)
    template = Template("".join(resource(name).read_text(encoding="utf-8") for name in sheets))
    return template.substitute(asdict(colors), **sizes, icons=resource("icons").as_posix())


def marker_icon(style: int, hidden: bool = False) -> QIcon:
    colors = theme.current()
    color = colors.border if hidden else colors.class_color(style)
    return _glyph_icon(Glyph(style, color, 5 * colors.scale, 2 * colors.scale))


@cache
def _glyph_icon(glyph: Glyph) -> QIcon:
    return QIcon(QPixmap.fromImage(glyph.sprite(2)))
