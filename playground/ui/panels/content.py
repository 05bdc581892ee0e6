"""What a panel shows for one Frame, and the drawing of the parts that all panels have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QRectF

from playground.core.run import Ending
from playground.session.frame import Frame
from playground.session.text.not_ready import obstacle
from playground.ui.drawing.renderer import Renderer
from playground.ui.panels.chart import Chart


class Drawing(Protocol):
    def draw(self, renderer: Renderer) -> None: ...


@dataclass(frozen=True, eq=False)
class PanelContent:
    caption: str = ""
    charts: Sequence[Chart] = ()
    drawing: Drawing | None = None  # What is no plot: bars, or a matrix.
    detail: str = ""  # The rest of what a screen reader says.
    sentence: str = ""  # Stands in place of everything else.
    progress: float | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.sentence, self.caption, self.detail)))


def without_data(frame: Frame) -> str:
    """Why nothing can be trained, if so."""
    if frame.refusal:
        return frame.refusal
    return "" if frame.problem.ready else obstacle(frame).cause


def without_weights(frame: Frame) -> str:
    """Why the selected model has no weights at this step, if so."""
    if reason := without_data(frame):
        return reason
    if frame.selected.weights is not None:
        return ""
    if (outcome := frame.selected.outcome) and outcome.ending is Ending.NOT_SEPARABLE:
        if frame.verdict_hidden:
            return "Training ended without weights."
        return "The classes are not separable, so there is no widest band and there are no weights."
    return "There are no weights yet at this step."


def draw_caption(renderer: Renderer, text: str, area: QRectF, widths: Sequence[float]) -> None:
    """On lines of these widths: wrapped at spaces, and cut short on the last."""
    words, height = text.split(" "), area.height() / len(widths)
    for line, width in enumerate(widths):
        count, last = len(words), line == len(widths) - 1
        while not last and count > 1 and renderer.width(" ".join(words[:count])) > width:
            count -= 1
        shown = renderer.elided(" ".join(words[:count]), width)
        renderer.text(shown, area.left(), area.top() + (line + 0.5) * height)
        words = words[count:]


def draw_progress(renderer: Renderer, share: float, area: QRectF) -> None:
    renderer.box(area, renderer.theme.track, radius=1.5)
    done = QRectF(area.left(), area.top(), area.width() * share, area.height())
    renderer.box(done, renderer.theme.accent, radius=1.5)
