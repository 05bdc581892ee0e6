"""The Landscape tab: the objective over two weights, through the present step."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent

from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.geometry.landscape import PointSummary, Slice, Surface, summarize
from playground.core.locks import Lockable
from playground.core.task import finish
from playground.core.words import counted
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text.formatting import amount, number, short_class
from playground.ui.base.glyphs import PLUS, Glyph
from playground.ui.base.keys import ARROWS, Key
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.axes import rounded
from playground.ui.panels.content import PanelContent, without_data, without_weights
from playground.ui.panels.contour_map import (
    ASPECT,
    MEAN_SCORE,
    Contours,
    DescentPath,
    Shading,
    contour_map,
    descent_path,
)
from playground.ui.panels.panel import ACCEPT, Panel

# Up to this many values are surveyed at once, so that dragging a point never blanks the map.
_QUICK_SUMMARY = 100_000
# A surface from fewer points comes so soon that a progress bar would only blink.
_SLOW_SURFACE = 2_000
_CURSOR_STEP = 12
_WHOLE = {
    TargetKind.CLASSES: "The whole objective, over the weight and the score of the mean point.",
    TargetKind.NUMBER: "The objective of every line, by its slope and its height at the mean.",
}


class LandscapePanel(Panel):
    """Each step gets a quick surface at once, and the full one when the playhead rests."""

    title = "Landscape"
    tip = "The objective over two weights."
    model_tip = "Click, or use the arrows and Enter, to start there."
    caption_lines = 2
    keys = (*ARROWS, *ACCEPT, Key.Key_N)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self._summary: PointSummary | None = None
        self._map: tuple[Slice, DescentPath, Contours] | None = None
        self._wanted: tuple[object, ...] = ()  # What the map, or the job, is for.
        self._full = False
        self._progress: float | None = None  # None while no job runs.
        self._failed = False
        self._cursor: QPointF | None = None
        self._chose_class = False
        tools.changed.connect(self._follow_again)
        session.changed.connect(self._refine)

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return not problem.features.is_sparse

    @property
    def slice(self) -> Slice | None:
        return self._map[0] if self._map else None

    @property
    def surface(self) -> Surface | None:
        return self._map[2].surface if self._map else None

    def follow(self, frame: Frame) -> None:
        self.frame, problem, fit = frame, frame.problem, frame.selected
        if self._summary and self._summary.problem is not problem:
            self._summary = None
        if _obstacle(frame):
            self._want(())
        elif self._summary or problem.train.X.size <= _QUICK_SUMMARY:
            self._summary = self._summary or finish(summarize(problem))
            assert fit.weights is not None
            cut = Slice(self._summary, fit.model, fit.weights, self._row(frame))
            way = descent_path(cut, fit, frame.fits[0])
            self._want((fit.step, fit.model, cut.row, way.box))
            if self._map:
                self._map = cut, way, self._map[2]
            else:
                self._map = cut, way, Contours(finish(cut.surface(way.box, ASPECT, quick=True)))
            self._refine()
        elif self._want((problem,)):
            self._progress = 0.0
            jobs = self.session.jobs
            jobs.start("landscape", summarize(problem), self._summarized, self._advance, self._fail)
        self.refresh()

    def rest(self) -> None:
        super().rest()
        self._want(())
        self._summary = None
        self._forget_keys()

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        if reason := _obstacle(frame):
            return PanelContent(sentence=reason)
        if self._failed:
            return PanelContent(sentence="The landscape stopped with an error.")
        if not self._map:
            return PanelContent(sentence="Measuring the points…", progress=self._progress)
        cut, way, contours = self._map
        surface = contours.surface
        if not contours.drawable:
            return PanelContent(sentence="Around these weights the objective is too large to draw.")
        chart = contour_map(cut, way, contours, colors, area, self.enlarged)
        total = len(frame.problem.train)
        if surface.points < total:
            note = f"from {surface.points:,} of {total:,} points"
            chart.label(note, (chart.x.high, chart.y.high), 1, backed=True)
        x, y = cut.here
        detail = f"The weights are at {number(x)}, {number(y)}: objective {amount(surface.here)}."
        if self._cursor:
            x, y = chart.values(self._cursor)
            chart.mark((x, y), Glyph(PLUS, colors.accent, colors.px(7), 2))
            locked = self.session.locks.reason(Lockable.MODEL)
            detail += f" {locked or f'Enter starts at {number(x)}, {number(y)}.'}"
        progress = self._progress if total > _SLOW_SURFACE else None
        return PanelContent(
            _caption(frame, cut), [chart], Shading(chart, contours), detail, progress=progress
        )

    def press(self, key: Qt.Key) -> None:
        if not (self.content.charts and self.slice and self.frame):
            return
        chart, classes = self.content.charts[0], self.frame.problem.classes
        at = self._cursor or QPointF(*chart.place(self.slice.here)[0])
        if key in ACCEPT:
            self._start_at(at)
        elif key in ARROWS:
            at, rect = at + QPointF(*ARROWS[key]) * _CURSOR_STEP, chart.rect
            x, y = np.clip(
                (at.x(), at.y()), (rect.left(), rect.top()), (rect.right(), rect.bottom())
            )
            self._cursor = QPointF(x, y)
            self.refresh()
        elif len(classes) > 2:
            self._chose_class = True
            self.tools.highlight(solo=classes[(self.slice.row + 1) % len(classes)].style)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        charts, left = self.content.charts, event.button() == Qt.MouseButton.LeftButton
        if left and charts and charts[0].rect.contains(event.position()):
            self._start_at(event.position())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._forget_keys()
        super().focusOutEvent(event)

    def _forget_keys(self) -> None:
        self._cursor = None
        if self._chose_class:
            self._chose_class = False
            self.tools.highlight(solo=None)

    def _start_at(self, pixel: QPointF) -> None:
        session, chart = self.session, self.content.charts[0]
        if not self.slice:
            return
        x, y = chart.values(pixel)
        x = rounded(x, chart.rect.width() / (chart.x.high - chart.x.low))
        y = rounded(y, chart.rect.height() / (chart.y.high - chart.y.low))
        self._cursor = None
        with session.reporting():
            model = replace(session.model, start=tuple(self.slice.row_at(x, y).tolist()))
            experiment = session.experiment.with_model(session.view.model_index, model)
            session.commit(experiment, play=True, selected=session.view.model_index)

    def _row(self, frame: Frame) -> int:
        """That of the class whose chip is pointed at, or else the first."""
        several = len(frame.problem.classes) > 2
        return (self.tools.highlights.solo_class(frame.problem) or 0) if several else 0

    def _want(self, wanted: tuple[object, ...]) -> bool:
        """Drop whatever was for something else, and say if there was a change."""
        if wanted == self._wanted:
            return False
        self.session.jobs.cancel("landscape")
        self._wanted, self._map, self._progress = wanted, None, None
        self._full = self._failed = False
        return True

    def _refine(self) -> None:
        moving = self.session.playback.playing or self.session.previewing
        if self._map and not (self._full or self._failed or moving) and self._progress is None:
            cut, way, _ = self._map
            self._progress = 0.0
            task, done = cut.surface(way.box, ASPECT), partial(self._refined, cut, way)
            self.session.jobs.start("landscape", task, done, self._advance, self._fail)

    def _follow_again(self) -> None:
        if self.frame:
            self.follow(self.frame)

    def _summarized(self, result: PointSummary) -> None:
        self._summary = result
        self._follow_again()

    def _refined(self, cut: Slice, way: DescentPath, surface: Surface) -> None:
        self._map, self._full, self._progress = (cut, way, Contours(surface)), True, None
        self._follow_again()

    def _advance(self, share: float) -> None:
        if (share := round(share * 25) / 25) != self._progress:
            self._progress = share
            self.refresh()

    def _fail(self, error: Exception) -> None:
        self._failed, self._progress = True, None
        self.refresh()
        self.session.report(error)


def _obstacle(frame: Frame) -> str:
    spec = frame.selected.model.spec
    if spec.loss:
        return without_weights(frame)
    lack = "has hard limits in place of a loss" if spec.has_objective else "states no objective"
    reason = f"{spec.name} {lack}, so there is no landscape. Try the SVM or logistic regression."
    return without_data(frame) or reason


def _caption(frame: Frame, cut: Slice) -> str:
    problem, fit = frame.problem, frame.selected
    others, several = max(problem.dimension - 2, 0), len(cut.weights) > 1
    if not (several or cut.has_two_weights):
        return _WHOLE[problem.kind]
    through = "your line" if fit.is_own_line else f"step {fit.at:,}"
    whose = f" for {short_class(problem, cut.row, 12)}" if several else ""
    fixed = [f"{MEAN_SCORE[problem.kind]} {number(round(cut.mean_score, 9))}"] * cut.has_two_weights
    fixed += [counted(others, "other weight")] * bool(others)
    fixed += ["the other classes"] * several
    return f"Slice{whose} through {through}, holding {', '.join(fixed)}."
