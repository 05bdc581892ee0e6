"""Any number of features: each point at its true score, in a row for its class."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.prediction import probabilities
from playground.session.text.formatting import (
    are_tags,
    chance_of,
    number,
    short_class,
)
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.theme import BODY, SMALL, faded
from playground.ui.drawing.axes import Axes, draw_title, rounded
from playground.ui.drawing.renderer import DASHED, DOTTED, Renderer
from playground.ui.pictures import meanings
from playground.ui.pictures.notes import NOTE_HEIGHT, line_count, standing_notes
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.picture_state import PictureState, scatter
from playground.ui.pictures.points import draw_points
from playground.ui.pictures.recent_scores import scores_of
from playground.ui.pictures.sentence import draw_sentence_mark
from playground.ui.pictures.step_painters import Projection, draw_marks
from playground.ui.pictures.threshold import GRIP, ProbabilityThreshold
from playground.ui.pictures.unlabeled import draw_unlabeled

_CURVE_SHARE = 0.42  # Of the height, for the sigmoid.
_CURVE_SHARE_WITH_WORDS = 0.32  # The typed sentence has taken some of the height.
_LEAST_FOR_CURVE = 170  # A lower picture gives all its height to the points.
_MAX_SLACKS = 200
_TICK_ROOM = 44


class ScorePicture(Picture):
    marks_sentence = True

    def __init__(self, state: PictureState, area: QRectF, headroom: float) -> None:
        super().__init__(state, area, headroom)
        problem, weights, fit = state.problem, state.weights, state.fit
        self._two_sided = len(problem.classes) <= 2 or state.solo is not None
        parts = [part.sample for part in problem.parts]
        parts += [state.sentence.point] if state.sentence else []
        # The finished fit counts too, so that the axis holds still in training.
        values = [
            self._scores(part, rows)
            for part in parts
            for rows in (weights, None if weights is None else state.resting_weights)
        ]
        marks = [-1.5, 1.5, fit.decision.threshold]
        low, high = (float(f(np.concatenate([*values, marks]))) for f in (np.min, np.max))
        room, count = 0.02 * (high - low), max(len(problem.classes), 1)
        has_curve = count == 2 and fit.model.spec.has_probability and not fit.is_own_line
        has_curve &= area.height() >= state.theme.px(_LEAST_FOR_CURVE) or not headroom
        share = _CURVE_SHARE_WITH_WORDS if problem.features.word_columns else _CURVE_SHARE
        top = 0.5 + has_curve * count * share / (1 - share)
        # The "?" points have a row of their own, below the classes.
        # A typed sentence stands between two classes, and with more it joins that row.
        self._asks = bool(len(problem.unlabeled) or (problem.features.word_columns and count > 2))
        self._rows = count + 0.4 * self._asks
        box = (low - room, high + room), (0.5 - self._rows, top)
        # The lowest row stays above the notes. Any plot has room for one line of them.
        lines = line_count(state, standing_notes(state, 0, False), area.width() - _TICK_ROOM)
        below = min(max(lines - 1, 0) * state.theme.px(NOTE_HEIGHT), area.height() // 4)
        axes = Axes.fitting(area.adjusted(0, 0, 0, -below), box, state.theme, headroom=headroom)
        self.axes = replace(axes, plot=axes.plot.adjusted(0, 0, 0, below))
        self.plot = self.axes.plot
        self._sigmoid = self._sigmoid_axes(0.7, top - 0.05) if has_curve else None
        self._threshold = None
        if self._sigmoid and weights is not None and fit.has_probability:
            self._threshold = ProbabilityThreshold(state, self._sigmoid, [self._curve])
        lead = "the true class’s score minus the best other: wrong to the left of 0"
        self._names_rows = bool(headroom) and -self.axes.scale[1] > state.theme.px(3 * SMALL)
        names = [point_class.name for point_class in problem.classes]
        self._tags_rows = count > 2 and are_tags(names) and -self.axes.scale[1] > state.theme.px(12)
        self.titles = (
            "score f(x)" if self._two_sided else lead,
            "true class" * (not (self._names_rows or self._tags_rows)),
        )

    def place(self, points: Points) -> Floats:
        # The height within a row means nothing: it only keeps the markers apart.
        heights = 0.72 * scatter(points) - points.y
        if (asked := points.y < 0).any():
            heights[asked] = 0.72 - self._rows + 0.2 * scatter(points)[asked]
        return self.axes.place(np.column_stack([self._scores(points, self.state.weights), heights]))

    def grips_threshold(self, position: QPointF, farther: float = 0) -> bool:
        state = self.state
        if self._threshold and self._threshold.grips(position, [self._cut], farther):
            return True
        movable = state.fit.has_threshold and state.weights is not None
        return movable and abs(position.x() - self._cut) <= state.theme.px(GRIP) + farther

    def threshold_at(self, position: QPointF) -> float:
        if self._threshold:
            return self._threshold.nearest(position)
        # Coarser than a pixel, so that a drag can come back to exactly zero.
        return rounded(self.axes.at(position)[0], self.axes.scale[0] / 8)

    def paint(self, renderer: Renderer) -> None:
        state, axes, plot, theme = self.state, self.axes, self.plot, renderer.theme
        cut = self._cut
        if state.weights is None:
            renderer.painter.fillRect(plot, theme.panel)
        else:
            colors = state.region_colors if self._two_sided else [theme.speck]
            words = meanings.regions(state) if self._two_sided else "Another class scores higher"
            for color, edge in zip(colors, (plot.left(), plot.right()), strict=False):
                half = QRectF(cut, plot.top(), edge - cut, plot.height()).normalized()
                with renderer.meaning(words):
                    renderer.band(half, faded(color, 0.12))
        axes.draw_grid(renderer, y_within=(1e9, 1e9))
        self._draw_rows(renderer)
        if state.weights is None:
            return
        self._draw_sigmoid(renderer)
        with renderer.clipped(plot):
            for level in (-1, 1) if state.shows_margins else ():
                x = self._across(level)
                with renderer.meaning(meanings.MARGINS):
                    renderer.line([(x, plot.top()), (x, plot.bottom())], theme.muted, 1.3, DASHED)
            self._draw_slack(renderer)
            with renderer.meaning("Your line" if state.fit.is_own_line else "The boundary"):
                renderer.line([(cut, plot.top()), (cut, plot.bottom())], theme.ink, 3)
            draw_points(renderer, state, self.place, plot)
            draw_marks(renderer, state, Projection(plot, self.place))
            if self._threshold:
                self._threshold.paint(renderer, [cut])
            elif (threshold := state.fit.decision.threshold) and state.highlights.captions:
                side, y = cut > plot.center().x(), plot.top() + theme.px(56)
                text = f"threshold {number(threshold)}"
                renderer.text(text, cut + 10 - 20 * side, y, side, theme.ink, BODY, backed=True)
            draw_unlabeled(renderer, state, self.place, plot)
        self._draw_sentence(renderer)

    @property
    def _cut(self) -> float:
        return self._across(self.state.fit.decision.threshold)

    @property
    def _curve(self) -> Floats:
        assert self._sigmoid
        score = np.linspace(*self.axes.visible[0], max(2, int(self.plot.width() / 2)))
        return self._sigmoid.place(np.column_stack([score, probabilities(score[None], True)[1]]))

    def _across(self, score: float) -> float:
        return float(self.axes.place(np.array([score, 0.0]))[0])

    def _sigmoid_axes(self, bottom: float, top: float) -> Axes:
        """Those in which the probabilities 0 and 1 stand at these heights of the picture's own."""
        axes = self.axes
        zero = float(axes.place(np.array([0, bottom]))[1])
        scale = axes.scale[0], axes.scale[1] * (top - bottom)
        return Axes(axes.plot, (axes.center[0], 0.0), (axes.anchor[0], zero), scale)

    def _draw_rows(self, renderer: Renderer) -> None:
        axes, plot, theme, problem = self.axes, self.plot, renderer.theme, self.state.problem
        height = -axes.scale[1]
        for k in range(len(problem.classes) + self._asks):
            y = float(axes.place(np.array([0.0, -k]))[1])
            if k or self._sigmoid:
                top = QRectF(plot.left(), y - height / 2, plot.width(), 1)
                renderer.painter.fillRect(top, theme.border)
            for point_class in problem.classes[k : k + 1]:
                glyph = renderer.class_glyph(point_class.style, min(5.5, round(height / 3)) or 1)
                glyph.draw(renderer.painter, plot.left() - theme.px(16), y)
                if self._tags_rows:
                    x = plot.left() - theme.px(27)
                    renderer.text(point_class.name, x, y, 1, theme.ink, bold=True)
                elif self._names_rows:
                    name, x = (
                        renderer.elided(point_class.name, height - 6),
                        plot.left() - theme.px(40),
                    )
                    draw_title(renderer, name, x, y, menu=False, upright=True)

    def _draw_sigmoid(self, renderer: Renderer) -> None:
        if not (self._sigmoid and self._threshold):
            return
        plot, theme = self.plot, renderer.theme
        ticks = self._sigmoid.place(np.array([(0, 0), (0, 0.5), (0, 1)]))[:, 1].tolist()
        for text, y in zip(("0", "0.5", "1"), ticks, strict=True):
            renderer.painter.fillRect(
                QRectF(plot.left(), y, plot.width(), 1), faded(theme.ink, 0.07)
            )
            renderer.text(text, plot.left() - 7, y, 1)
        if self._names_rows:
            room = ticks[0] - ticks[2] + theme.px(28)  # It may reach a little past 0 and 1.
            name = renderer.elided(chance_of(short_class(self.state.problem, 1, 18)), room)
            draw_title(renderer, name, plot.left() - theme.px(44), ticks[1], False, upright=True)
        with renderer.meaning("The probability at each score"):
            renderer.line(self._curve, theme.accent, 3)

    def _draw_sentence(self, renderer: Renderer) -> None:
        if not (sentence := self.state.sentence):
            return
        height = -0.5 if len(self.state.problem.classes) == 2 else 0.7 - self._rows
        score = self._scores(sentence.point, self.state.weights)[0]
        xy = self.axes.place(np.array([[score, height]]))
        if self._sigmoid and (chances := sentence.prediction.probabilities) is not None:
            on_curve = self._sigmoid.place(np.array([[score, chances[1, 0]]]))
            ink = renderer.theme.ink
            with renderer.meaning("The sentence’s probability"):
                renderer.line(np.vstack([xy, on_curve]), ink, 1.5, DOTTED)
                renderer.marks(
                    on_curve, Glyph(CIRCLE, ink, renderer.theme.px(4), 1, ink), self.plot
                )
        draw_sentence_mark(renderer, self.state, xy, self.plot)

    def _draw_slack(self, renderer: Renderer) -> None:
        state, train = self.state, self.state.problem.train
        if len(train) <= _MAX_SLACKS and (short_of := state.slack(train) > 0).any():
            points = train.pick(np.flatnonzero(short_of))
            ends = np.stack([self.place(points)] * 2, axis=1)
            ends[:, 1, 0] = np.where(state.targets(points), self._across(1), self._across(-1))
            with renderer.meaning(meanings.SLACK):
                renderer.segments(ends, renderer.theme.accent, 1.6)

    def _scores(self, points: Points, weights: Floats | None) -> Floats:
        if weights is None:
            return np.zeros(len(points))
        values = scores_of(weights, points)
        if self._two_sided:
            return values.ravel()
        # A "?" point has the lead of the class that wins.
        at = np.where(points.y < 0, values.argmax(axis=0), points.y), np.arange(len(points))
        others = values.copy()
        others[at] = -np.inf
        lead: Floats = values[at] - others.max(axis=0)
        return lead
