"""A frame laid out to stand alone: the plot with what the window says around it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from playground.core.decision import AT_ZERO
from playground.session.frame import Fit, Frame
from playground.session.picture_parts import WHOLE, Without
from playground.session.text import figures, headline, verdicts
from playground.session.text.formatting import number, short, short_class
from playground.ui.base.theme import BODY, EQUATION
from playground.ui.drawing.key import Key
from playground.ui.drawing.key_column import KEY_WIDTH, KeyColumn
from playground.ui.drawing.renderer import Renderer
from playground.ui.export.formats import PAGE
from playground.ui.pictures.equations import paint_equations
from playground.ui.pictures.kinds import picture_kind
from playground.ui.pictures.meanings import MOST_NAMED_CLASSES
from playground.ui.pictures.picture_state import Highlights, PictureState
from playground.ui.pictures.plot_layout import PlotLayout

_CONTENT = PAGE.adjusted(24, 14, -24, -10)
_TITLE_HEIGHT, _LINE_HEIGHT, _EQUATION_HEIGHT = 32, 22, 42
_MOST_CLASS_LINES = 3
_LEAST_VERDICT_SIZE = 11
_GLYPH_ROOM, _GAP = 18, 18


def paint_slide(
    frame: Frame, renderer: Renderer, without: Without = WHOLE, column: KeyColumn | None = None
) -> None:
    """The frame must already lack what is left out. An animation passes one `column` for all."""
    # With the key open, no note stands in for it.
    frame = replace(frame, view=replace(frame.view, key=True))
    captions, model = "captions" not in without, "model" not in without
    highlights = Highlights(captions=captions, model=model)
    kind = picture_kind(PictureState(frame, frame.selected, renderer.theme, highlights))
    in_column = kind.has_marks and len(frame.problem.classes) <= MOST_NAMED_CLASSES
    area = _paint_heading(renderer, frame, without, "key" not in without and not in_column)
    if captions and model:
        area.setBottom(area.bottom() - _EQUATION_HEIGHT)
        below = QRectF(area.left(), area.bottom() + 2, area.width(), _EQUATION_HEIGHT)
        paint_equations(renderer, frame, below)
    if "key" not in without and any(map(len, frame.problem.parts)):
        area.setRight(area.right() - KEY_WIDTH)
        renderer.key = Key()
    plot_layout = PlotLayout(frame, area, renderer.theme, highlights)
    plot_layout.paint(renderer)
    plot_layout.paint_pinned_probe(renderer)
    left = plot_layout.pictures[0].plot.left() + 10
    if plot_layout.main.has_marks:
        _paint_verdict(renderer, frame, left, plot_layout.top + 8, area.right() - left - 10)
    key, renderer.key = renderer.key, None
    if key:
        column = column or KeyColumn()
        column.show(key.entries, hold=frame.playhead < frame.last)
        column.paint(
            renderer, QRectF(area.right() + _GAP, area.top(), KEY_WIDTH - 6, area.height())
        )


def paint_panel_slide(
    frame: Frame, paint: Callable[[QPainter, QRectF], object], without: Without, renderer: Renderer
) -> None:
    """A panel has a title of its own, which names the model."""
    y, right, captions = (
        _CONTENT.top() + _LINE_HEIGHT / 2,
        _CONTENT.right(),
        "captions" not in without,
    )
    if captions:
        count = headline.headline(frame, frame.selected)
        taken = renderer.text(count, right, y, 1, renderer.theme.ink, BODY, bold=True)
        if qualifier := headline.qualifier(frame):
            taken = renderer.text(renderer.elided(qualifier, 300), taken.left() - _GAP, y, 1)
        right = taken.left() - _GAP
    y = _paint_data(renderer, frame, y, right, captions, "key" not in without)
    paint(renderer.painter, _below(_paint_held_out(renderer, frame, y, BODY) if captions else y))


def _paint_heading(renderer: Renderer, frame: Frame, without: Without, classes: bool) -> QRectF:
    """The model and its errors, then the data and its `classes`. Gives the room left below."""
    captions, y, right = (
        "captions" not in without,
        _CONTENT.top() + _LINE_HEIGHT / 2,
        _CONTENT.right(),
    )
    if not (captions or (classes and frame.problem.classes)):
        return QRectF(_CONTENT)
    if captions and "model" not in without:
        y = _paint_result(renderer, frame)
        # The room is that of the last step, so that the classes hold still in an animation.
        right -= renderer.width(_progress(frame.at(None))) + 2 * _GAP
    return _below(_paint_data(renderer, frame, y, right, captions, classes))


def _paint_result(renderer: Renderer, frame: Frame) -> float:
    """Gives the middle of the last line, of which it takes the right end."""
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
    return y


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


def _paint_data(
    renderer: Renderer, frame: Frame, y: float, right: float, named: bool, with_classes: bool
) -> float:
    """The data, its label and each class's marker, wrapped. Gives the middle of the last line."""
    name = renderer.elided(short(frame.experiment.dataset.name, 40), 200)
    label = renderer.elided(short(frame.problem.label, 40), 160)
    x, line = _CONTENT.left(), 1
    if named:
        x = renderer.text(f"{name} · predicting {label}", x, y).right() + _GAP
    classes = frame.problem.classes if with_classes else ()
    for k, point_class in enumerate(classes):
        text = short_class(frame.problem, k, 40 if len(classes) < 5 else 20)
        width = _GLYPH_ROOM + renderer.width(text)
        rest = f"and {len(classes) - k} more"
        if line < _MOST_CLASS_LINES and x + width > right:
            x, y, line, right = _CONTENT.left(), y + _LINE_HEIGHT, line + 1, _CONTENT.right()
        spare = _GAP + renderer.width(rest) if k < len(classes) - 1 else 0
        if line == _MOST_CLASS_LINES and x + width + spare > right:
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
    for size in range(BODY, _LEAST_VERDICT_SIZE - 1, -1):
        needed = sum(renderer.width(text, size, bold) for text, _, bold in phrases)
        if needed + 24 <= room:
            break
    pill = QRectF(left, top, min(room, needed + 24), 28)
    renderer.box(pill, theme.paper, theme.border, 14)
    x = left + 12
    for text, tone, bold in phrases:
        fitted = renderer.elided(text, left + room - 8 - x, size, bold)
        x = renderer.text(fitted, x, pill.center().y(), 0, theme.tone(tone), size, bold).right()
