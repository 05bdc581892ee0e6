"""The parts of a window that commands act on."""

from typing import Protocol

from playground.session.session import Session
from playground.ui.base.appearance import Appearance
from playground.ui.canvas.canvas import Canvas
from playground.ui.canvas.plot_area import PlotArea
from playground.ui.canvas.tools import Tools
from playground.ui.documents import Documents
from playground.ui.export import Exports
from playground.ui.grading import Grading
from playground.ui.lessons import Lessons
from playground.ui.panels.dock import PanelDock
from playground.ui.points import PointPanes


class Parts(Protocol):
    session: Session
    tools: Tools
    appearance: Appearance
    plot: PlotArea
    canvas: Canvas
    panels: PanelDock
    documents: Documents
    exports: Exports
    grading: Grading
    lessons: Lessons
    points: PointPanes

    def blank(self) -> None: ...
    def choose_test_file(self) -> None: ...
    def close(self) -> bool: ...
    def finish_typing(self) -> None: ...
    def present(self, on: bool) -> None: ...
    def show_about(self) -> None: ...
    def show_code(self) -> None: ...
    def show_generator(self) -> None: ...
    def show_shortcuts(self) -> None: ...
