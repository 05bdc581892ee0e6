"""A typed sentence: its place above the plot, a chip for each word, and its "?" in the plot."""

from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.session.text import sentence_sum
from playground.session.text.formatting import short
from playground.session.text.sentence_sum import SentenceSum, Term
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import BODY, SMALL, TITLE, Theme, faded
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture_state import PictureState

_FIELD, _CHIP, _GAP = 36, 44, 6
_HINT = "Each word adds its weight. Point at a mark to read its sentence."
_WIDEST_VALUE = "−0.00"


def strip_height(theme: Theme) -> int:
    return theme.px(_FIELD + _CHIP + 2 * _GAP)


def field_area(strip: QRectF, theme: Theme) -> QRectF:
    return QRectF(strip.left(), strip.top(), strip.width(), theme.px(_FIELD))


def paint_strip(renderer: Renderer, state: PictureState, strip: QRectF) -> None:
    """The window lays a real field over the strip. Elsewhere the sentence is painted."""
    theme, field = renderer.theme, field_area(strip, renderer.theme)
    if not state.highlights.interactive:
        renderer.box(field, theme.paper, theme.border)
        text = renderer.elided(short(state.view.sentence, 400), field.width() - 24, TITLE)
        renderer.text(text, field.left() + 12, field.center().y(), 0, theme.ink, TITLE)
    row = QRectF(strip.left(), field.bottom() + theme.px(_GAP), strip.width(), theme.px(_CHIP))
    if not state.highlights.captions:
        return
    if state.sentence:
        _paint_sum(renderer, state, SentenceSum(state.sentence), row)
    elif state.weights is not None:
        hint = renderer.elided(_HINT, row.width() - 12, BODY)
        renderer.text(hint, row.left() + 10, row.center().y(), size=BODY)


def draw_sentence_mark(renderer: Renderer, state: PictureState, xy: Floats, plot: QRectF) -> None:
    assert state.sentence
    theme, (x, y) = renderer.theme, (xy[0] // 1 + 0.5).tolist()
    radius = theme.px(11)
    with renderer.meaning("The typed sentence"):
        renderer.marks(xy, Glyph(CIRCLE, theme.ink, radius, 2, theme.paper), plot)
        renderer.text("?", x, y, 0.5, theme.ink, BODY, bold=True)
    if state.highlights.captions and (text := sentence_sum.mark_caption(state.sentence)):
        before = x > plot.center().x()
        x += (radius + 10) * (-1 if before else 1)
        renderer.text(text, x, y, before, theme.ink, BODY, backed=True)


def _paint_sum(renderer: Renderer, state: PictureState, written: SentenceSum, row: QRectF) -> None:
    theme, gap = renderer.theme, renderer.theme.px(_GAP)
    # Room for any usual total, so that no word comes and goes with the digits in playback.
    widest = "with b: −0.000" + " for wwwwwwww" * (len(state.problem.classes) > 2)
    closing = max(renderer.width(text, TITLE, bold=True) for text in (widest, written.total))
    for terms in written.choices():
        widths = [_chip_width(theme, term) for term in terms]
        if sum(widths) + gap * (len(terms) + 1) + closing <= row.width():
            break
    x = row.left()
    for term, width in zip(terms, widths, strict=True):
        _paint_chip(renderer, state, term, QRectF(x, row.top(), width, row.height()))
        x += width + gap
    upper, lower = _lines(row)
    renderer.text(written.total, x + gap, upper.y(), 0, theme.ink, TITLE, bold=True)
    renderer.text(written.intercept, x + gap, lower.y())


def _chip_width(theme: Theme, term: Term) -> int:
    texts = ((term.name, BODY), (term.value, SMALL), (_WIDEST_VALUE, SMALL))
    return round(max(theme.width(text, size) for text, size in texts)) + theme.px(16)


def _paint_chip(renderer: Renderer, state: PictureState, term: Term, area: QRectF) -> None:
    theme = renderer.theme
    if term.toward is not None:
        color = theme.class_color(state.problem.classes[term.toward].style)
        with renderer.meaning("A word that speaks for this class"):
            renderer.box(area, faded(color, 0.2))
    elif term.counts:
        renderer.box(area, theme.track)
    else:
        renderer.box(area.adjusted(0.5, 0.5, -0.5, -0.5), theme.paper, theme.border)
    color, (upper, lower) = theme.ink if term.counts else theme.muted, _lines(area)
    renderer.text(term.name, upper.x(), upper.y(), 0.5, color, BODY)
    renderer.text(term.value, lower.x(), lower.y(), 0.5, color)


def _lines(area: QRectF) -> tuple[QPointF, QPointF]:
    step = QPointF(0, 0.215 * area.height())
    return area.center() - step, area.center() + step
