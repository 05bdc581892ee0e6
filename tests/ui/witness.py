"""Compares what a window shows with a fresh run of the same Experiment."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QApplication, QWidget

from playground.core.data.problem import prepare
from playground.core.geometry.margin import least_margin
from playground.core.models.method_choice import automatic_method
from playground.core.models.model_objective import objective_value
from playground.core.task import finish
from playground.core.training.driver import train
from playground.core.training.sweep import sweep
from playground.session.frame import fresh_frame
from playground.session.text import headline, verdicts
from playground.session.text.narration import narrate
from playground.ui.base import theme
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.choose import ChoosePanel
from playground.ui.panels.landscape import LandscapePanel
from playground.ui.pictures.plot_layout import PlotLayout
from playground.ui.playback.timeline import Timeline

PATIENCE_SECONDS = 1
JOB_SECONDS = 3
STUCK_SECONDS = 120
FIRST_STEPS = 30


class Witness:
    def __init__(self, user):
        self.user, self.window, self.session = user, user.window, user.session
        self.checks = self.unfinished = 0
        self._fresh = self._slow = self._slow_is_hurried = None

    def wait(self):
        """Until the window is idle. A run of minutes is not waited for, if it gets somewhere."""
        QApplication.processEvents()
        session, exports = self.session, self.window.exports.queue
        self._wait_for(lambda: session.idle, PATIENCE_SECONDS * (session.experiment != self._slow))
        # Other work of minutes is left or canceled, which must stop it.
        if not self._wait_for(lambda: not session.jobs.busy("sweep"), JOB_SECONDS):
            session.look(panel="weights")
        if not self._wait_for(lambda: not exports.busy, JOB_SECONDS) and exports.dialog:
            exports.dialog.reject()
        if not self._wait_for(lambda: not session.jobs.busy("further"), JOB_SECONDS):
            session.go_on("")
        if not self._wait_for(lambda: not session.jobs.busy("exercise"), JOB_SECONDS):
            self.window.lessons.close_lesson()
        before = session.frame
        try:
            arrived = self._wait_for(lambda: session.idle or self._is_slow(before), STUCK_SECONDS)
            assert arrived, "the window never got there"
        except AssertionError as error:
            frame, experiment = session.frame, session.experiment
            error.add_note(f"{experiment.features}, {experiment.models}, {session.view.panel}")
            error.add_note(f"{_lengths(frame)} steps, {frame.training=}, {frame.hurried=}")
            raise

    def check(self):
        """Gives the fresh frame, unless the run is too long for one."""
        session = self.session
        self.checks += 1
        assert not session.previewing
        if not session.idle and self._is_slow(None):
            self.unfinished += 1
            self._check_first_steps(session.frame)
            return None
        was_playing = self.user.settle().session.playback.playing
        if was_playing:
            session.toggle_play()
        shown, scene = self.user.frame, session.scene
        assert shown.experiment == scene.experiment
        key = scene.experiment, scene.view.proof, scene.view.pairs
        if not self._fresh or self._fresh[0] != key:
            self._fresh = key, finish(fresh_frame(scene))
        fresh = replace(self._fresh[1], view=scene.view, position=scene.step)
        fresh = fresh.without_verdict() if session.locks.verdict else fresh
        assert (shown.view, shown.verdict_hidden) == (fresh.view, fresh.verdict_hidden)
        for ours, theirs in zip(shown.runs, fresh.runs, strict=True):
            _same(*((run.outcome, len(run.steps), run.refusal) for run in (ours, theirs)))
        for ours, theirs in zip(shown.fits, fresh.fits, strict=True):
            assert np.array_equal(ours.weights, theirs.weights)
        fresh = _taken_further(fresh, shown)
        for _ in range(4):  # A change of layout climbs one level of widgets at each turn.
            QApplication.processEvents()
        self._check_words(fresh)
        self._check_plot(fresh)
        self._check_timeline()
        self._check_panel(fresh)
        if was_playing:
            session.playback.play()
            session.redraw()
        return fresh

    def _wait_for(self, condition, seconds):
        """It looks ever less often, since each look paints a frame and holds the workers up."""
        start = time.monotonic()
        while not condition():
            if (waited := time.monotonic() - start) > seconds:
                return False
            time.sleep(min(0.002 + waited / 3, 0.15))
            QApplication.processEvents()
        return True

    def _is_slow(self, before):
        """Behind a run by full steps that has ended, the run to watch goes on unseen."""
        frame = self.session.frame
        if frame.experiment != self.session.experiment:
            return False
        if not frame.training:
            return frame.hurried
        return not (before and _lengths(frame) == _lengths(before))

    def _check_first_steps(self, frame):
        if (frame.experiment, frame.hurried) != (self._slow, self._slow_is_hurried):
            experiment = frame.experiment
            self._slow, self._slow_is_hurried = experiment, frame.hurried
            problem = prepare(experiment.selection)
            for model, run in zip(experiment.models, frame.runs, strict=True):
                # A model that had been trained to its end is not hurried with the others.
                paces = [replace(model, full_steps=True)] * frame.hurried + [model]
                assert any(_starts_as(run, train(problem, m, experiment.seed)) for m in paces)
        _same(
            self.window.captions.sentence.text(), narrate(frame, self.session.locks.positions).text
        )

    def _check_words(self, fresh):
        window, result = self.window, self.window.sidebar.result
        _same(window.captions.sentence.text(), narrate(fresh, self.session.locks.positions).text)
        _same(result.headline.text(), headline.headline(fresh, fresh.selected))
        details, shown = headline.details(fresh), result.details.text()
        _same(shown, " · ".join(details[: shown.count(" · ") + 1]))
        _same(result.qualifier.text(), headline.qualifier(fresh))
        if tested := headline.test_headline(fresh):
            assert result.held_out.isVisibleTo(result) and result.held_out.text() == tested
        _same(result.best.text(), headline.best_possible(fresh))
        for row, fit in zip(window.sidebar.comparison.rows, fresh.fits, strict=False):
            if fresh.comparing and fit.weights is not None and fresh.problem.classes:
                margin = headline.margin(finish(least_margin(fit.weights, fresh.problem.train)))
                assert (row.cells["wrong"], row.cells["margin"]) == (f"{fit.errors:,}", margin)
            elif fresh.comparing and fit.weights is not None:
                assert row.cells["RMS error"] == headline.error(fit)
        said = "".join(phrase.text for phrase in verdicts.verdict(fresh))
        _same(window.plot.pill.verdict.accessibleName(), said)
        assert window.sidebar.settings.algorithm.currentData() == self.session.model.algorithm

    def _check_plot(self, fresh):
        canvas, colors = self.user.canvas, theme.current()
        if not canvas.isVisible():
            return
        if canvas.by_keyboard:
            canvas.toggle_cursor()
        QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
        theirs = QImage(canvas.size(), QImage.Format.Format_RGB32)
        theirs.fill(QColor(colors.paper))
        with QPainter(theirs) as painter:
            plot_layout = PlotLayout(
                fresh, QRectF(canvas.rect()), colors, self.window.tools.highlights
            )
            renderer = Renderer(painter, colors)
            plot_layout.paint(renderer, canvas.hint)
            canvas.pointer.handles.paint(renderer, plot_layout.pictures)
            plot_layout.paint_pinned_probe(renderer)
        assert _pixels(canvas) == theirs, "the plot differs from a fresh drawing"

    def _check_timeline(self):
        ours, theirs = self.window.playback_bar.timeline, Timeline(self.session)
        theirs.resize(ours.size())
        assert ours.hasFocus() or _pixels(ours) == _pixels(theirs), "the timeline is stale"
        theirs.deleteLater()

    def _check_panel(self, fresh):
        if not (panel := self.window.panels.shown):
            return
        place = panel.rect().translated(panel.mapTo(self.window, QPoint()))
        assert self.window.rect().contains(place), "the panel is cut off"
        fit = fresh.selected
        if isinstance(panel, ChoosePanel):
            if panel.result:
                _check_sweep(panel.result, self.checks % len(panel.result.entries), fresh)
        elif isinstance(panel, LandscapePanel):
            if panel.slice:
                assert np.array_equal(panel.slice.weights, fit.weights)
                assert panel.surface.points == len(fresh.problem.train)
                height = objective_value(fresh.problem, fit.model, fit.weights)
                assert np.isclose(panel.surface.here, height, rtol=1e-6)
        else:
            twin = type(panel)(self.session, self.window.tools)
            twin.set_enlarged(panel.enlarged)
            twin.resize(panel.size())
            twin.frame, twin._is_small = fresh, panel._is_small
            content = twin.content_in(QRectF(panel.rect()))
            twin.frame = None
            twin.deleteLater()
            _same(content.text, panel.content.text)
            for ours, theirs in zip(panel.content.charts, content.charts, strict=True):
                for one, other in zip(ours.curves, theirs.curves, strict=True):
                    assert np.array_equal(one.pixels, other.pixels, equal_nan=True)


def _check_sweep(shown, index, fresh):
    """One value scores as it does alone, unless equally good weights leave that open."""
    model, ours = fresh.selected.model, shown.entries[index]
    swept = partial(sweep, fresh.problem, model, fresh.experiment.seed)
    (theirs,) = finish(swept([ours.value])).entries
    if model.penalty == "l1" and not automatic_method(fresh.problem, model).needs_array:
        # Words that come only together can share a weight in any way, so the start decides.
        assert np.isclose(ours.objective, theirs.objective, rtol=1e-6, atol=0)
        theirs = finish(swept()).entries[index]
        assert np.array_equal(ours.weights, theirs.weights)
    _same((ours.errors, ours.cv_accuracy), (theirs.errors, theirs.cv_accuracy))


def _taken_further(fresh, shown):
    """The user may have had a verdict go on past the fixed amount of work that a fresh one gets."""
    for name in ("verdicts", "pairs"):
        theirs, ours = (frame.analyses.verdicts_of(name) for frame in (fresh, shown))
        if sum(v.cut_short for v in ours) < sum(v.cut_short for v in theirs):
            assert all(
                a.separable in (None, b.separable) for a, b in zip(theirs, ours, strict=True)
            )
            further = {name: getattr(shown.analyses, name)}
            fresh = replace(fresh, analyses=replace(fresh.analyses, **further))
    return fresh


def _same(ours, theirs):
    assert ours == theirs, f"{ours!r} is not {theirs!r}"


def _starts_as(run, training):
    pairs = zip(run.steps[:FIRST_STEPS], filter(None, training), strict=False)
    return all(np.array_equal(ours.weights, theirs.weights) for ours, theirs in pairs)


def _lengths(frame):
    return [len(run.steps) for run in frame.runs]


def _pixels(widget):
    image = QImage(widget.size(), QImage.Format.Format_RGB32)
    image.fill(0)
    widget.render(image, QPoint(), QRegion(), QWidget.RenderFlag(0))
    return image
