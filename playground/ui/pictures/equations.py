"""The equation under the plot, in as large a size as will fit."""

from PySide6.QtCore import QRectF

from playground.session.frame import Frame
from playground.session.text import figures, images, sentence_sum
from playground.session.text.formatting import chance_of, short_class
from playground.ui.base.theme import BODY, EQUATION, SMALL, TITLE
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.kinds import picture_kind
from playground.ui.pictures.picture_state import Highlights, PictureState

# Sizes and numbers of rows to try, in order, before terms are left out.
_LAYOUTS = ((EQUATION, 1), (TITLE, 1), (BODY, 1), (SMALL, 2))
_FEW_CLASSES = 4


def paint_equations(
    renderer: Renderer, frame: Frame, area: QRectF, first: int | None = None
) -> float:
    """Gives their right edge.

    Of more classes than fit, the one with the style `first` is sure to be among those shown.
    """
    weights, theme = frame.selected.weights, renderer.theme
    head = figures.equation_head(frame)
    if weights is None:
        text = f"{head} = w · x + b"
        return renderer.text(text, area.left(), area.center().y(), size=EQUATION).right()
    if images.speaks_of_pixels(frame):
        text = images.equation(frame, head)
        fitting = (s for s in (EQUATION, TITLE, BODY) if renderer.width(text, s) <= area.width())
        size = next(fitting, SMALL)
        return renderer.text(text, area.left(), area.center().y(), 0, theme.ink, size).right()
    typed = _typed_results(frame, renderer)
    if len(weights) == 1:
        start, end = f"{head} = ", ""
        if _shows_probability(frame, renderer):
            start, end = f"{chance_of(short_class(frame.problem, 1, 18))} = σ(", ")"
        for most in (12, 8, 6, 4, 3, 2, 1):
            text = typed[0] if typed else start + figures.equations(frame, most)[0] + end
            fitting = (s for s in (EQUATION, TITLE) if renderer.width(text, s) <= area.width())
            if size := next(fitting, 0):
                break
        size = size or SMALL
        return renderer.text(text, area.left(), area.center().y(), 0, theme.ink, size).right()

    styles = [point_class.style for point_class in frame.problem.classes]
    indent, gap = theme.px(20), theme.px(22)
    # Each try searches every weight, and many classes leave no room for long sums of words.
    crowded = frame.problem.features.is_sparse and len(weights) > _FEW_CLASSES
    for most in (4, 3, 2) if frame.problem.dimension > 2 and not crowded else (2,):
        texts = typed or figures.equations(frame, most)
        for size, rows in _LAYOUTS:
            width = max(renderer.width(text, size) for text in texts) + indent + gap
            columns = max(1, int((area.width() + gap) // width))
            if columns * rows >= len(texts):
                break
        if columns * rows >= len(texts):
            break
    entries = list(zip(styles, texts, strict=True))
    if len(entries) > columns * rows:
        entries = sorted(entries, key=lambda entry: entry[0] != first)[: columns * rows - 1]
    for k in range(min(len(texts), columns * rows)):
        x = area.left() + k % columns * width
        y = area.top() + (k // columns + 0.5) * area.height() / rows
        if k < len(entries):
            renderer.class_glyph(entries[k][0], 5).draw(renderer.painter, x + theme.px(7), y)
            renderer.text(entries[k][1], x + indent, y, 0, theme.ink, size)
        else:
            renderer.text(f"and {len(texts) - k} more", x, y)
    return area.left() + min(len(texts), columns) * width - gap


def _typed_results(frame: Frame, renderer: Renderer) -> list[str]:
    """They take the place of the equations while a typed sentence is in sight."""
    state = PictureState(frame, frame.selected, renderer.theme, Highlights())
    covered = frame.view.enlarged and frame.view.panel != "none"
    if covered or not (picture_kind(state).marks_sentence and state.sentence):
        return []
    return sentence_sum.results(state.sentence)


def _shows_probability(frame: Frame, renderer: Renderer) -> bool:
    state = PictureState(frame, frame.selected, renderer.theme, Highlights())
    return frame.selected.has_probability and picture_kind(state).shows_probability(state)
