"""The Landscape tab: the objective over two weights, through the present step."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent

from playground.core.landscape import Slice, Surface, Survey, survey
from playground.core.task import finish
from playground.core.words import counted
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.wording import amount, number, short
from playground.ui.keys import ARROWS, Key
from playground.ui.panels.page import Page, without_data, without_weights
from playground.ui.panels.panel import ACCEPT, Panel
from playground.ui.panels.terrain import ASPECT, Contours, Route, route, terrain
from playground.ui.theme import Theme
from playground.ui.tools import Tools
from playground.ui.views.axes import rounded
from playground.ui.views.glyphs import PLUS, Glyph

# Up to this many values are surveyed at once, so that dragging a point never blanks the map.
_QUICK_SURVEY = 100_000
# A surface from fewer points comes so soon that a progress bar would only blink.
_SLOW_SURFACE = 2_000
_CURSOR_STEP = 12


class LandscapePanel(Panel):
    """Each step gets a quick surface at once, and the full one when the playhead rests."""

    title = "Landscape"
    tip = "The objective over two weights. Click, or use the arrows and Enter, to start there."
    caption_lines = 2
    keys = (*ARROWS, *ACCEPT, Key.Key_N)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self._survey: Survey | None = None
        self._map: tuple[Slice, Route, Contours] | None = None
        self._wanted: tuple[object, ...] = ()  # What the map, or the errand, is for.
        self._full = False
        self._progress: float | None = None  # None while no errand runs.
        self._failed = False
        self._cursor: QPointF | None = None
        self._chose_class = False
        tools.changed.connect(self._follow_again)
        session.changed.connect(self._refine)

    @property
    def slice(self) -> Slice | None:
        return self._map[0] if self._map else None

    @property
    def surface(self) -> Surface | None:
        return self._map[2].surface if self._map else None

    def follow(self, frame: Frame) -> None:
        self.frame, problem, contender = frame, frame.problem, frame.selected
        if self._survey and self._survey.problem is not problem:
            self._survey = None
        if _obstacle(frame):
            self._want(())
        elif self._survey or problem.train.X.size <= _QUICK_SURVEY:
            self._survey = self._survey or finish(survey(problem))
            assert contender.weights is not None
            cut = Slice(self._survey, contender.model, contender.weights, self._row(frame))
            way = route(cut, contender)
            self._want((contender.step, contender.model, cut.row, way.box))
            if self._map:
                self._map = cut, way, self._map[2]
            else:
                self._map = cut, way, Contours(finish(cut.surface(way.box, ASPECT, quick=True)))
            self._refine()
        elif self._want((problem,)):
            self._progress = 0.0
            errands = self.session.errands
            errands.start("landscape", survey(problem), self._surveyed, self._advance, self._fail)
        self.refresh()

    def rest(self) -> None:
        super().rest()
        self._want(())
        self._survey = None
        self._forget_keys()

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> Page:
        if reason := _obstacle(frame):
            return Page(sentence=reason)
        if self._failed:
            return Page(sentence="The landscape stopped with an error.")
        if not self._map:
            return Page(sentence="Measuring the points…", progress=self._progress)
        cut, way, contours = self._map
        surface = contours.surface
        if not contours.drawable:
            return Page(sentence="Around these weights the objective is too large to draw.")
        plot = terrain(cut, way, contours, colors, area, self.enlarged)
        total = len(frame.problem.train)
        if surface.points < total:
            note = f"from {surface.points:,} of {total:,} points"
            plot.label(note, (plot.x.high, plot.y.high), 1, backed=True)
        x, y = cut.here
        detail = f"The weights are at {number(x)}, {number(y)}: objective {amount(surface.here)}."
        if self._cursor:
            x, y = plot.values(self._cursor)
            plot.mark((x, y), Glyph(PLUS, colors.accent, colors.px(7), 2))
            detail += f" Enter starts at {number(x)}, {number(y)}."
        progress = self._progress if total > _SLOW_SURFACE else None
        return Page(_caption(frame, cut), [plot], detail=detail, progress=progress)

    def press(self, key: Qt.Key) -> None:
        if not (self.page.plots and self.slice and self.frame):
            return
        plot, classes = self.page.plots[0], self.frame.problem.classes
        at = self._cursor or QPointF(*plot.place(self.slice.here)[0])
        if key in ACCEPT:
            self._start_at(at)
        elif key in ARROWS:
            at, rect = at + QPointF(*ARROWS[key]) * _CURSOR_STEP, plot.rect
            x, y = np.clip(at.toTuple(), rect.topLeft().toTuple(), rect.bottomRight().toTuple())
            self._cursor = QPointF(x, y)
            self.refresh()
        elif len(classes) > 2:
            self._chose_class = True
            self.tools.cue(solo=classes[(self.slice.row + 1) % len(classes)].style)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plots, left = self.page.plots, event.button() == Qt.MouseButton.LeftButton
        if left and plots and plots[0].rect.contains(event.position()):
            self._start_at(event.position())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._forget_keys()
        super().focusOutEvent(event)

    def _forget_keys(self) -> None:
        self._cursor = None
        if self._chose_class:
            self._chose_class = False
            self.tools.cue(solo=None)

    def _start_at(self, pixel: QPointF) -> None:
        session, plot = self.session, self.page.plots[0]
        if not self.slice:
            return
        x, y = plot.values(pixel)
        x = rounded(x, plot.rect.width() / (plot.x.high - plot.x.low))
        y = rounded(y, plot.rect.height() / (plot.y.high - plot.y.low))
        self._cursor = None
        with session.reporting():
            model = replace(session.model, start=tuple(self.slice.row_at(x, y).tolist()))
            experiment = session.experiment.with_model(session.view.model_index, model)
            session.commit(experiment, play=True, selected=session.view.model_index)

    def _row(self, frame: Frame) -> int:
        """That of the class whose chip is pointed at, or else the first."""
        several = len(frame.problem.classes) > 2
        return (self.tools.cues.solo_class(frame.problem) or 0) if several else 0

    def _want(self, wanted: tuple[object, ...]) -> bool:
        """Drop whatever was for something else, and say if there was a change."""
        if wanted == self._wanted:
            return False
        self.session.errands.cancel("landscape")
        self._wanted, self._map, self._progress = wanted, None, None
        self._full = self._failed = False
        return True

    def _refine(self) -> None:
        moving = self.session.playback.playing or self.session.previewing
        if self._map and not (self._full or self._failed or moving) and self._progress is None:
            cut, way, _ = self._map
            self._progress = 0.0
            task, done = cut.surface(way.box, ASPECT), partial(self._refined, cut, way)
            self.session.errands.start("landscape", task, done, self._advance, self._fail)

    def _follow_again(self) -> None:
        if self.frame:
            self.follow(self.frame)

    def _surveyed(self, result: Survey) -> None:
        self._survey = result
        self._follow_again()

    def _refined(self, cut: Slice, way: Route, surface: Surface) -> None:
        self._map, self._full, self._progress = (cut, way, Contours(surface)), True, None
        self._follow_again()

    def _advance(self, share: float) -> None:
        if (share := round(share * 25) / 25) != self._progress:
            self._progress = share
            self.refresh()

    def _fail(self, error: Exception) -> None:
        self._failed, self._progress = True, None
        self.refresh()
        self.session.failed.emit(error)


def _obstacle(frame: Frame) -> str:
    spec = frame.selected.model.spec
    if spec.loss:
        return without_weights(frame)
    lack = "has hard limits in place of a loss" if spec.has_objective else "minimizes no objective"
    reason = f"{spec.name} {lack}, so there is no landscape. Try the SVM or logistic regression."
    return without_data(frame) or reason


def _caption(frame: Frame, cut: Slice) -> str:
    problem, contender = frame.problem, frame.selected
    others, several = max(problem.dimension - 2, 0), len(cut.weights) > 1
    if not (several or cut.has_two_weights):
        return "The whole objective, over the weight and the score of the mean point."
    through = "your line" if contender.by_hand else f"step {contender.at:,}"
    whose = f" for {short(problem.classes[cut.row].name, 12)}" * (len(cut.weights) > 1)
    fixed = [f"mean score {number(round(cut.mean_score, 9))}"] * cut.has_two_weights
    fixed += [counted(others, "other weight")] * bool(others)
    fixed += ["the other classes"] * several
    return f"Slice{whose} through {through}, holding {', '.join(fixed)}."
