"""What the pointer is set to do, and what it is pointing out."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from playground.core.data.encodings import VectorEncoding
from playground.core.data.target import TargetKind, shown_class
from playground.core.experiment import Experiment
from playground.core.locks import Lockable
from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.session import Session
from playground.ui.pictures.picture_state import Highlights

_NEEDS = {"spray": (Lockable.POINTS,), "eraser": (Lockable.POINTS,), "relabel": (Lockable.LABELS,)}


def offers(experiment: Experiment, tool: str) -> bool:
    """Sparse features have no axes to spray or to draw a line on. Only words can be typed."""
    outline = experiment.outline
    if tool == "relabel":
        return experiment.dataset.target.kind is TargetKind.CLASSES
    if tool == "ask":
        return not any(isinstance(encoding, VectorEncoding) for encoding in outline.encodings)
    return not (outline.is_sparse and tool in ("spray", "line"))


class Tools(QObject):
    changed = Signal()
    typed_point_wanted = Signal()  # A click cannot give a "?" point a value for every feature.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._tool = "pointer"
        self._label = 0
        self.highlights = Highlights(interactive=True)

    @property
    def tool(self) -> str:
        """One of pointer, spray, eraser, relabel, line and ask, which places "?" points."""
        lapsed = self._tool == "line" and self._session.view.selected != OWN_LINE
        lapsed = lapsed or bool(self.lock_on(self._tool))
        return (
            "pointer" if lapsed or not offers(self._session.experiment, self._tool) else self._tool
        )

    @property
    def label(self) -> int:
        """The current class: the chosen one, or the next that is not hidden."""
        dataset = self._session.experiment.dataset
        return (
            shown_class(dataset.target.classes, min(self._label, len(dataset.target.classes) - 1))
            or 0
        )

    def choose_tool(self, tool: str) -> None:
        if tool == "line" and self.tool == "line" and not self._session.view.enlarged:
            self._session.look(selected=0)
        elif tool == "line" and self.tool != "line":
            edits.take_line(self._session)
        if self._session.view.enlarged:  # A tool is for the plot.
            self._session.look(enlarged=False)
        self.hold(tool)

    def hold(self, tool: str) -> None:
        """Put it in hand, and leave the scene as it is."""
        self._tool = tool
        self.changed.emit()

    def lock_on(self, tool: str) -> str:
        """Why the lesson page forbids a tool, if it does. On the pad, the eraser wipes no point."""
        on_pad = tool == "eraser" and self._session.view.picture == "images"
        return "" if on_pad else self._session.locks.reason(*_NEEDS.get(tool, ()))

    def choose_class(self, label: int) -> None:
        if label < len(self._session.experiment.dataset.target.classes):
            self._label = label
        self.changed.emit()

    def add_class(self) -> None:
        dataset = self._session.experiment.dataset.add_class()
        edits.change_points(self._session, dataset)
        self.choose_class(len(dataset.target.classes) - 1)

    def want_typed_point(self) -> None:
        self.typed_point_wanted.emit()

    def highlight(self, **changes: Any) -> None:
        """Change fields of the Highlights."""
        if (highlights := replace(self.highlights, **changes)) != self.highlights:
            self.highlights = highlights
            self.changed.emit()
