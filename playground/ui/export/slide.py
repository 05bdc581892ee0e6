"""A frame laid out to stand alone: the plot with what the window says around it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from playground.core.decision import AT_ZERO
from playground.session.frame import Fit, Frame
from playground.session.text import figures, headline, verdicts
from playground.session.text.formatting import number, short, short_class
from playground.ui.base.theme import BODY, EQUATION
from playground.ui.drawing.renderer import Renderer
from playground.ui.export.formats import PAGE
from playground.ui.pictures.equations import paint_equations
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout

_CONTENT = PAGE.adjusted(24, 14, -24, -10)
_TITLE_HEIGHT, _LINE_HEIGHT, _EQUATION_HEIGHT = 32, 22, 42
_MOST_KEY_LINES = 3
_GLYPH_ROOM, _GAP = 18, 18


def paint_slide(frame: Frame, renderer: Renderer) -> None:
    area = _paint_heading(renderer, frame)
    area.setBottom(area.bottom() - _EQUATION_HEIGHT)
    plot_layout = PlotLayout(frame, area, renderer.theme, Highlights())
    plot_layout.paint(renderer)
    plot_layout.paint_pinned_probe(renderer)
    left = plot_layout.pictures[0].plot.left() + 10
    if plot_layout.main.has_marks:
        _paint_verdict(renderer, frame, left, plot_layout.top + 8, area.right() - left - 10)
    below = QRectF(area.left(), area.bottom() + 2, area.width(), _EQUATION_HEIGHT)
    paint_equations(renderer, frame, below)


def paint_panel_slide(
    frame: Frame, paint: Callable[[QPainter, QRectF], object], renderer: Renderer
) -> None:
    """A panel has a title of its own, which names the model."""
    count, y = headline.headline(frame, frame.selected), _CONTENT.top() + _LINE_HEIGHT / 2
    taken = renderer.text(count, _CONTENT.right(), y, 1, renderer.theme.ink, BODY, bold=True)
    if qualifier := headline.qualifier(frame):
        taken = renderer.text(renderer.elided(qualifier, 300), taken.left() - _GAP, y, 1)
    y = _paint_key(renderer, frame, y, taken.left() - _GAP)
    paint(renderer.painter, _below(_paint_held_out(renderer, frame, y, BODY)))


def _paint_heading(renderer: Renderer, frame: Frame) -> QRectF:
    """The model and its errors, then the key to the classes. Gives the room left below."""
    color, fit = renderer.theme.ink, frame.selected
    y = _CONTENT.top() + _TITLE_HEIGHT / 2
    count = headline.headline(frame, fit)
    taken = renderer.text(count, _CONTENT.right(), y, 1, color, EQUATION, bold=True)
    if qualifier := headline.qualifier(frame):
        taken = renderer.text(renderer.elided(qualifier, 300), taken.left() - _GAP, y + 2, 1)
    title, room = figures.title(fit), taken.left() - _CONTENT.left() - _GAP
    size = EQUATION if renderer.width(title, EQUATION, bold=True) <= room else BODY
    renderer.text(
        renderer.elided(title, room, size, bold=True), _CONTENT.left(), y, 0, color, size, True
    )

    y = _CONTENT.top() + _TITLE_HEIGHT + _LINE_HEIGHT / 2
    y = _paint_held_out(renderer, frame, y - _LINE_HEIGHT, EQUATION) + _LINE_HEIGHT
    renderer.text(_progress(frame), _CONTENT.right(), y, 1)
    # The room is that of the last step, so that the key holds still in an animation.
    widest = renderer.width(_progress(frame.at(None)))
    return _below(_paint_key(renderer, frame, y, _CONTENT.right() - widest - 2 * _GAP))


def _paint_held_out(renderer: Renderer, frame: Frame, above: float, size: float) -> float:
    """A line as large as the training error's, beneath `above`. Gives the new last line."""
    if not len(frame.problem.test):
        return above
    y, ink = above + _LINE_HEIGHT, renderer.theme.ink
    taken = renderer.text(headline.held_out(frame), _CONTENT.right(), y, 1, ink, size, bold=True)
    if qualifier := headline.qualifier(frame, tested=True):
        renderer.text(qualifier, taken.left() - _GAP, y + 2 * (size > BODY), 1)
    return y + 4


def _below(line: float) -> QRectF:
    area = QRectF(_CONTENT)
    area.setTop(line + _LINE_HEIGHT / 2 + 6)
    return area


def _progress(frame: Frame) -> str:
    fit = frame.selected
    step = f"step {frame.playhead:,} of {frame.last:,}"
    trained = fit.step and not fit.is_own_line
    parts = [_threshold(fit), step if trained else ""]
    return " · ".join(filter(None, parts))


def _threshold(fit: Fit) -> str:
    """The counts would mislead without one that has been moved."""
    moved = fit.decision != AT_ZERO
    return f"threshold {number(fit.thresholds.of(fit.has_probability), 3)}" if moved else ""


def _paint_key(renderer: Renderer, frame: Frame, y: float, right: float) -> float:
    """The data, its label and each class's marker, wrapped. Gives the middle of the last line."""
    name = renderer.elided(short(frame.experiment.dataset.name, 40), 200)
    label = renderer.elided(short(frame.problem.label, 40), 160)
    x, line = renderer.text(f"{name} · predicting {label}", _CONTENT.left(), y).right() + _GAP, 1
    classes = frame.problem.classes
    for k, point_class in enumerate(classes):
        text = short_class(frame.problem, k, 40 if len(classes) < 5 else 20)
        width = _GLYPH_ROOM + renderer.width(text)
        rest = f"and {len(classes) - k} more"
        if line < _MOST_KEY_LINES and x + width > right:
            x, y, line, right = _CONTENT.left(), y + _LINE_HEIGHT, line + 1, _CONTENT.right()
        spare = _GAP + renderer.width(rest) if k < len(classes) - 1 else 0
        if line == _MOST_KEY_LINES and x + width + spare > right:
            renderer.text(rest, x, y)
            break
        renderer.class_glyph(point_class.style, 5).draw(renderer.painter, x + 6, y)
        renderer.text(text, x + _GLYPH_ROOM, y, 0, renderer.theme.ink)
        x += width + _GAP
    return y


def _paint_verdict(renderer: Renderer, frame: Frame, left: float, top: float, room: float) -> None:
    theme = renderer.theme
    phrases = [(p.text, p.tone, p.tone in ("good", "bad")) for p in verdicts.verdict(frame)]
    if not phrases:
        return
    needed = sum(renderer.width(text, BODY, bold) for text, _, bold in phrases)
    pill = QRectF(left, top, min(room, needed + 24), 28)
    renderer.box(pill, theme.paper, theme.border, 14)
    x = left + 12
    for text, tone, bold in phrases:
        fitted = renderer.elided(text, left + room - 8 - x, BODY, bold)
        x = renderer.text(fitted, x, pill.center().y(), 0, theme.tone(tone), BODY, bold).right()
