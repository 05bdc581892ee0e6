"""The Errors tab for two classes: the threshold, the counts at it, and the ROC curve."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from playground.core.arrays import Ints
from playground.core.data.problem import Points, Problem
from playground.session.frame import Fit, Frame
from playground.session.session import Session
from playground.session.text import threshold
from playground.session.text.measures import measures
from playground.ui.base import theme
from playground.ui.base.controls import Button, holder, row
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.panels.chart import Chart
from playground.ui.panels.content import PanelContent, without_weights
from playground.ui.panels.errors import ErrorsPanel, cell_sentence, counted_points
from playground.ui.panels.ranking import Ranking, ranked
from playground.ui.panels.ranking_charts import precision_chart, roc_chart
from playground.ui.panels.scorecard import Places, Scorecard
from playground.ui.panels.threshold_control import ThresholdControl, with_threshold

_CURVES = {
    "roc": ("ROC", "Recall against false alarms, at every threshold. Drag the dot to set it."),
    "precision": ("Precision", "Precision against recall, at every threshold"),
    "steps": ("Steps", "The errors at each step of training"),
}
_RANKING_CHARTS = {"roc": roc_chart, "precision": precision_chart}
_CONTROL_WIDTH = 380


class DecisionsPanel(ErrorsPanel):
    tip = "Move the threshold, and see what is found and what is missed"
    caption_lines = 1

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self.threshold = ThresholdControl(session)
        self.curve_tabs = {
            key: Button(text, tip, partial(self._choose, key), "tab")
            for key, (text, tip) in _CURVES.items()
        }
        for tab in self.curve_tabs.values():
            tab.setCheckable(True)
        self._chooser = holder(row(*self.curve_tabs.values(), None, spacing=0))
        for widget in (self.threshold, self._chooser):
            widget.setParent(self)
        self._ranking: Ranking | None = None
        self._refining: Ranking | None = None  # The sample's, while a job counts all the points.
        self._dragging = False
        session.changed.connect(self._refine)

    @classmethod
    def serves(cls, problem: Problem) -> bool:
        return super().serves(problem) and len(problem.classes) == 2

    @property
    def controls(self) -> list[QWidget]:
        own = (self.threshold.slider, self.threshold.field, *self.curve_tabs.values())
        return [*super().controls, *own]

    def rest(self) -> None:
        self._release()
        super().rest()
        self._ranking = None
        self._refine()

    def refresh(self) -> None:
        super().refresh()
        self._refine()

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        if reason := without_weights(frame):
            return PanelContent(sentence=reason)
        problem, fit, cell = frame.problem, frame.selected, self.tools.highlights.cell
        held = bool(len(problem.test))
        judged = _judged(problem)
        ranking = self._ranked(fit, judged)
        counts, sampled = ranking.confusion(fit.decision), ranking.points is not judged
        whose = f"{'held-out' if held else 'training'} {'sample' if sampled else 'points'}"
        places, found = (
            Places.within(area, colors),
            measures(counts, ranking.auc, problem.classes[1].name),
        )
        remark = ""
        if cell:
            # The plot rings the training points as well.
            whole = fit.test_confusion if held else None
            remark = cell_sentence(problem.classes, cell, fit.confusion, whole)
        card = Scorecard(
            theme=colors,
            area=places.matrix,
            classes=problem.classes,
            counts=counts,
            picked=cell,
            held=held,
            whose=whose,
            measures=found,
            beside=places.measures,
            # Without held-out points it says no more than the cell does.
            remark=remark if held and not self.enlarged else "",
        )
        charts = self._charts(frame, ranking, counts, colors, places.chart) if places.chart else []
        caption = f"It says {threshold.rule(fit)}." if fit.has_threshold else _no_threshold(fit)
        figures = " ".join(f"{each.name} {each.figure}: {each.words}." for each in found)
        detail = f"On the {whose}: {figures}"
        if self.enlarged:
            return PanelContent(remark or caption, charts, card, detail)
        if fit.has_threshold:  # The slider has the caption's place.
            return PanelContent("", charts, card, " ".join(filter(None, (caption, remark, detail))))
        return PanelContent(caption, charts, card, f"{remark} {detail}".strip())

    def arrange_buttons(self) -> None:
        super().arrange_buttons()
        fit = self.frame.selected if self.frame and self.content.drawing else None
        self.threshold.setVisible(bool(fit and fit.has_threshold))
        self._chooser.setVisible(bool(self.content.charts))
        if not (fit and self.frame):
            return
        if fit.has_threshold:
            self.threshold.show_fit(fit)
            right = self.resizer.x() - 2
            width = min(right - 2, theme.current().px(_CONTROL_WIDTH))
            self.threshold.setGeometry(right - width, 1, width, self.resizer.height() - 1)
        place = Places.within(self.body(QRectF(self.rect())), self.colors).chooser.toRect()
        self._chooser.setGeometry(place)
        offered = self._offered(fit)
        for key, tab in self.curve_tabs.items():
            tab.setVisible(key in offered)
            tab.setChecked(key == self._shown_curve(self.frame))

    def heading_room(self) -> float:
        return super().heading_room() if self.threshold.isHidden() else self.threshold.x() - 8

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._can_drag_at(event) and event.button() == Qt.MouseButton.LeftButton:
            self._dragging = True
            self.mouseMoveEvent(event)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._dragging:
            shapes = Qt.CursorShape
            drags = self._can_drag_at(event)
            self.setCursor(shapes.PointingHandCursor if drags else shapes.ArrowCursor)
            super().mouseMoveEvent(event)
        elif self._can_drag and self.frame and self._ranking:
            fit, ranking = self.frame.selected, self._ranking
            is_roc = self._shown_curve(self.frame) == "roc"
            entries, places = ranking.roc if is_roc else ranking.precision_recall
            at = event.position()
            offsets = self.content.charts[0].place(places) - (at.x(), at.y())
            entry = int(entries[np.hypot(*offsets.T).argmin()])
            value = ranking.threshold_for(entry, fit.has_probability)
            with self.session.reporting():
                self.session.preview(with_threshold(self.session, value, fit.has_probability))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._release()

    def leaveEvent(self, event: QEvent) -> None:
        self.unsetCursor()
        super().leaveEvent(event)

    @property
    def _can_drag(self) -> bool:
        if not (self.frame and self.content.charts and self.frame.selected.has_threshold):
            return False
        return self._shown_curve(self.frame) in _RANKING_CHARTS

    def _can_drag_at(self, event: QMouseEvent) -> bool:
        if not self._can_drag:
            return False
        return self.content.charts[0].rect.adjusted(-6, -6, 6, 6).contains(event.position())

    def _release(self) -> None:
        if self._dragging:
            self._dragging = False
            self.session.commit(self.session.experiment)

    def _choose(self, curve: str) -> None:
        self.session.look(curve=curve)
        self.arrange_buttons()  # A click on the open tab would uncheck it.

    def _offered(self, fit: Fit) -> list[str]:
        curves = list(_RANKING_CHARTS) if self._ranking and self._ranking.curve else []
        return curves if fit.is_own_line else [*curves, "steps"]

    def _shown_curve(self, frame: Frame) -> str | None:
        offered, asked = self._offered(frame.selected), frame.view.curve
        return asked if asked in offered else next(iter(offered), None)

    def _ranked(self, fit: Fit, points: Points) -> Ranking:
        """On large data, a sample stands in until `_refine` has counted every point."""
        weights, known = fit.weights, self._ranking
        assert weights is not None
        counted = counted_points(points, weights)
        if not (known and (known.is_of(weights, points) or known.is_of(weights, counted))):
            known = self._ranking = Ranking(weights, counted)
        return known

    def _refine(self) -> None:
        session, quick = self.session, self._ranking
        points = _judged(self.frame.problem) if self.frame and self.content.drawing else None
        moving = session.playback.playing or session.previewing
        wanted = quick if quick and points and quick.points is not points else None
        if self._refining is not wanted:
            session.jobs.cancel("ranking")
            self._refining = None
            if wanted and points and not moving:
                self._refining = wanted
                session.jobs.start("ranking", ranked(wanted.weights, points), self._refined)

    def _refined(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.refresh()

    def _charts(
        self, frame: Frame, ranking: Ranking, counts: Ints, colors: Theme, area: QRectF
    ) -> list[Chart]:
        shown = self._shown_curve(frame)
        if shown in _RANKING_CHARTS:
            return [_RANKING_CHARTS[shown](ranking, counts, colors, area)]
        return [self.history(frame, colors, area)] if shown else []


def _judged(problem: Problem) -> Points:
    return problem.test if len(problem.test) else problem.train


def _no_threshold(fit: Fit) -> str:
    if fit.is_own_line:
        return "Your line has no threshold: move the line."
    return "There is no threshold yet at this step."
