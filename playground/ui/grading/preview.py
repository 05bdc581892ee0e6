"""One student's plot, trained on a worker of its own so that it never holds up the grading."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.core.scene import Scene
from playground.core.task import Task
from playground.session.background.analyses import analyze, missing
from playground.session.background.worker import Job, Worker
from playground.session.frame import Frame, fresh_frame
from playground.session.text import figures
from playground.ui.base import theme
from playground.ui.drawing.renderer import Images, Renderer
from playground.ui.pictures.picture_state import Highlights
from playground.ui.pictures.plot_layout import PlotLayout

_KIND = "preview"
_POLL_MS = 10
_PATIENCE = 15  # For this many polls the last plot stays, so that a quick one does not flicker.
_TITLE_HEIGHT = 22


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The student’s plot")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 200)
        self.scene: Scene | None = None
        self.frame: Frame | None = None
        self._message, self._polls, self._images = "", 0, Images()
        self._worker = Worker("grading preview", (_KIND,))
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def show_scene(self, scene: Scene | None) -> None:
        if scene is self.scene:
            return
        self.scene, self._polls = scene, 0
        if scene:
            self._job = self._worker.submit(_KIND, _frame_of(scene))
            self._timer.start()
        else:
            self._worker.cancel(_KIND)
            self._finish(None, "")

    def shut_down(self) -> None:
        self._timer.stop()
        self._worker.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.current(), QRectF(self.rect())
        with QPainter(self) as painter:
            if not (frame := self.frame):
                painter.setPen(colors.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, flags, self._message)
                return
            renderer, height = Renderer(painter, colors, self._images), colors.px(_TITLE_HEIGHT)
            fit = frame.selected
            title = "The student’s line" if fit.is_own_line else figures.title(fit)
            renderer.text(renderer.elided(title, area.width()), 0, height / 2)
            PlotLayout(frame, area.adjusted(0, height, -4, 0), colors, Highlights()).paint(renderer)

    def _poll(self) -> None:
        assert self._job
        self._polls += 1
        if self._job.done:
            frame = self._job.result
            refusal = frame.refusal if frame else "This plot cannot be drawn."
            self._finish(None if refusal else frame, refusal)
        elif self._polls == _PATIENCE:
            self._show(None, "Training…")

    def _finish(self, frame: Frame | None, message: str) -> None:
        self._job = None
        self._timer.stop()
        self._show(frame, message)

    def _show(self, frame: Frame | None, message: str) -> None:
        self.frame, self._message = frame, message
        self.setAccessibleDescription(figures.description(frame) if frame else message)
        self.update()


def _frame_of(scene: Scene) -> Task[Frame]:
    """All the points are in sight, wherever the student had panned to."""
    view = replace(scene.view, box=(), key=False, best_line=False, layout="overlay")
    frame = yield from fresh_frame(replace(scene, view=view), analyzed=False)
    wanted = missing(frame.analyses, frame.problem, frame.view, frame.experiment)
    quick = [analysis for analysis in wanted if not analysis.slow]
    return replace(frame, analyses=(yield from analyze(frame.problem, quick, frame.analyses)))
