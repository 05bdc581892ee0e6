"""The Choose C tab: the cross-validated result and the weights over a sweep of C or alpha."""

import math
import weakref
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent

from playground.core.locks import Lockable, Locked
from playground.core.models.model import Model
from playground.core.training.sweep import Sweep, sweep
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import threshold
from playground.ui.base.controls import Button
from playground.ui.base.keys import Key
from playground.ui.base.locking import lockable
from playground.ui.base.theme import Theme
from playground.ui.canvas.tools import Tools
from playground.ui.panels.content import PanelContent, without_data
from playground.ui.panels.panel import ACCEPT, Panel
from playground.ui.panels.sweep_charts import sweep_charts


class ChoosePanel(Panel):
    title = "Choose C"
    tip = "Try every C or α, and score each by cross-validation."
    model_tip = "Click or use ← → to set it."
    caption_lines = 2
    keys = (Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, *ACCEPT)

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, tools)
        self.use_best = Button(
            "Use best", "Take the simplest of the values that score best", self._use_best, "link"
        )
        self.use_best.setParent(self)
        lockable(session, self.use_best, Lockable.MODEL)
        self.buttons.append(self.use_best)
        self._points: tuple[object, ...] = ()  # What the results are for.
        self._results: dict[Model, Sweep | str] = {}  # A text says why there is none.
        self._running: Model | None = None
        self._progress = 0.0
        self._dragging = False
        self._looks: tuple[object, ...] = ()

    @classmethod
    def title_for(cls, model: Model) -> str:
        return "Choose α" if model.spec.strength == "alpha" else cls.title

    @property
    def _values(self) -> list[float]:
        return [entry.value for entry in self.result.entries] if self.result else []

    @property
    def result(self) -> Sweep | None:
        swept = _swept(self.frame) if self.frame else None
        found = self._results.get(swept) if swept else None
        return found if isinstance(found, Sweep) else None

    def follow(self, frame: Frame) -> None:
        # The seed deals the folds. A weak reference lets undo alone decide how long points live.
        if (points := (weakref.ref(frame.problem), frame.experiment.seed)) != self._points:
            self._points, self._results = points, {}
            self._stop()
        swept = _swept(frame)
        if swept != self._running:
            self._stop()
        # A drag of a point would drop each sweep at once, and is smoother without them.
        waits = self._running or self.session.previewing
        if swept and swept not in self._results and not waits:
            self._running = swept
            task, keep = sweep(frame.problem, swept, frame.experiment.seed), self._keep
            self.session.jobs.start("sweep", task, partial(keep, swept), self._advance, self._fail)
        # The playhead changes nothing here.
        found = self._results.get(swept) if swept else None
        fit = frame.selected
        looks = fit.index, fit.model, threshold.is_moved(fit), found, self.colors
        if found and self.frame and looks == self._looks:
            self.frame = frame
        else:
            super().follow(frame)
        self._looks = looks

    def rest(self) -> None:
        self._stop()
        self._release()
        super().rest()

    def compose(self, frame: Frame, colors: Theme, area: QRectF) -> PanelContent:
        swept = _swept(frame)
        if not swept:
            return PanelContent(sentence=_obstacle(frame))
        found = self._results.get(swept)
        if found is None:
            sentence = f"Trying values of {swept.spec.strength_symbol}…"
            return PanelContent(sentence=sentence, progress=self._progress)
        if isinstance(found, str):
            return PanelContent(sentence=found)
        return sweep_charts(found, frame, colors, area, self.enlarged)

    def arrange_buttons(self) -> None:
        self.use_best.setVisible(self.result is not None and self.result.best is not None)
        super().arrange_buttons()

    def press(self, key: Qt.Key) -> None:
        now = self.session.model.strength
        if key in ACCEPT:
            self._use_best()
        elif now is not None and self.result:
            values = self._values
            lower, higher = [v for v in values if v < now], [v for v in values if v > now]
            ahead = lower[::-1] if key in (Key.Key_Left, Key.Key_Home) else higher
            if ahead:
                self._set(ahead[0 if key in (Key.Key_Left, Key.Key_Right) else -1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        charts = self.content.charts
        if charts and event.button() == Qt.MouseButton.LeftButton:
            whole = charts[0].rect.united(charts[-1].rect).adjusted(-6, 0, 6, self.colors.px(20))
            self._dragging = whole.contains(event.position())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        session = self.session
        if self._dragging and self.content.charts and self._values:
            power = self.content.charts[0].values(event.position())[0]
            value = min(self._values, key=lambda v: abs(math.log10(v) - power))
            if reason := session.locks.reason(Lockable.MODEL):
                self._dragging = False
                session.report(Locked(reason))
            else:
                session.preview_model(session.model.with_strength(value))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._release()

    def _release(self) -> None:
        if self._dragging:
            self._dragging = False
            self.session.commit(self.session.experiment)

    def _use_best(self) -> None:
        if self.result and self.result.best is not None:
            self._set(self.result.best)

    def _set(self, value: float) -> None:
        with self.session.reporting():
            self.session.commit_model(self.session.model.with_strength(value))

    def _stop(self) -> None:
        self.session.jobs.cancel("sweep")
        self._running, self._progress = None, 0.0

    def _advance(self, share: float) -> None:
        if (share := round(share, 2)) != self._progress:
            self._progress = share
            self.refresh()

    def _keep(self, swept: Model, result: Sweep | str) -> None:
        self._results[swept] = result
        self._stop()
        self.refresh()

    def _fail(self, error: Exception) -> None:
        if self._running:
            self._keep(self._running, "The sweep stopped with an error.")
        self.session.report(error)


def _obstacle(frame: Frame) -> str:
    model = frame.selected.model
    if reason := without_data(frame):
        return reason
    if frame.selected.is_own_line:
        return f"Your line has no {model.spec.strength_symbol} to choose. Select a trained model."
    if model.spec.strength is None:
        return f"{model.spec.name} has no C or α to choose. Try the SVM or logistic regression."
    if model.strength is None:
        return (
            f"Without a penalty there is no {model.spec.strength_symbol} to choose. Pick L2 or L1."
        )
    return ""


def _swept(frame: Frame) -> Model | None:
    """The selected model with only the settings that a sweep depends on."""
    if _obstacle(frame):
        return None
    model = frame.selected.model
    scheme = "softmax" if model.is_softmax(len(frame.problem.classes)) else "ovr"
    return Model(
        model.algorithm,
        model.penalty,
        multiclass=scheme,
        standardize=model.standardize,
        class_weight=model.weighting,
    )
