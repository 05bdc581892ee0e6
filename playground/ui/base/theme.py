"""Every color, size and font.

A class's color means that class alone. All else is gray, violet or, for a mistake, yellow.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from playground.files.resources import resource


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    track: str  # Behind segmented buttons, and under a pressed one.
    border: str
    ink: str
    muted: str
    good: str  # Tints the count of points that are right.
    bad: str  # The text of a refusal in a dialog.
    accent: str  # Keyboard focus, switches, and what stands out in a chart.
    against: str  # A negative weight in a template. A positive one has the accent.
    mistake: str  # The disc behind a point that is wrong.
    mistake_rim: str
    speck: str  # The dot on a point that is wrong, among many points.
    speck_rim: str
    dot: str  # A point that has a number to predict, and so no class.
    classes: tuple[str, ...]  # After Okabe and Ito, darkened or lightened to stand out.
    models: tuple[str, ...]  # The boundaries of compared models, which also differ in dashes.
    scale: float = 1.0  # Text, markers and lines grow by this much in a presentation.
    presenting: bool = False

    def class_color(self, style: int) -> str:
        return self.classes[style % len(self.classes)]

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def grown(self, size: float) -> int:
        """Of a size that suits a presentation at 1280×720: larger on a larger screen."""
        return round(size * max(self.scale / PRESENTATION_SCALE, 1))

    def font(self, size: float, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)

    def width(self, text: str, size: float | None = None, bold: bool = False) -> float:
        """Of text at one of the sizes below; SMALL by default."""
        return _advance(text, self.px(size or SMALL), bold)

    def tone(self, name: str) -> str:
        """Good and bad news are bold and have no hue, since they may name a class."""
        return self.muted if name == "muted" else self.ink


LIGHT = Theme(
    paper="#ffffff",
    panel="#f5f6f8",
    track="#e8ebef",
    border="#d3d8e0",
    ink="#1d232f",
    muted="#566070",
    good="#566070",
    bad="#b0173f",
    accent="#7d26d9",
    against="#6b7078",
    mistake="#ffe135",
    mistake_rim="#5c5650",
    speck="#ffe135",
    speck_rim="#4a2200",
    dot="#3c4a63",
    classes=("#0072b2", "#d55e00", "#009e73", "#c56fa5", "#6b3410", "#a67c1a", "#3a9fdc"),
    models=("#1d232f", "#7d26d9", "#a875f5", "#74777f"),
)
DARK = Theme(
    paper="#15181e",
    panel="#1d2129",
    track="#2b313c",
    border="#414957",
    ink="#eef1f5",
    muted="#aab3c2",
    good="#aab3c2",
    bad="#ff8585",
    accent="#ab73ff",
    against="#797d85",
    mistake="#5e4708",
    mistake_rim="#ffe135",
    speck="#ffe135",
    speck_rim="#1f1404",
    dot="#c3cde0",
    classes=("#56b4e9", "#ff8a3d", "#2fcf9f", "#d67fb4", "#a87458", "#d8c08a", "#3f7fd0"),
    models=("#eef1f5", "#ab73ff", "#d8c4ff", "#8f9198"),
)

# Text sizes in pixels. At the presentation scale the smallest is 20.
SMALL, BODY, SENTENCE, TITLE, EQUATION, HEADLINE = 14, 15, 16, 18, 22, 27
PRESENTATION_SCALE = 1.45  # At 1280×720.
_LOW_SCREEN, _LOW_SCREEN_SCALE = 640, 1.2

_current = LIGHT


def presentation_scale(width: int, height: int) -> float:
    """In step with the screen, so that the type is as tall on the wall with any projector."""
    if height < _LOW_SCREEN:
        return _LOW_SCREEN_SCALE
    return PRESENTATION_SCALE * max(int(20 * min(width / 1280, height / 720)) / 20, 1)


def current() -> Theme:
    """The window's theme. `ui.appearance` sets it, and an export passes its own instead."""
    return _current


def use(theme: Theme) -> None:
    global _current
    _current = theme


def faded(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


@cache
def family() -> str:
    """The font ships with the program, so that the layout is the same on every machine."""
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(resource("fonts", f"Inter-{weight}.otf")))
    return "Inter"


@lru_cache(maxsize=2048)
def _advance(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(_font(pixels, bold)).horizontalAdvance(text)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font
