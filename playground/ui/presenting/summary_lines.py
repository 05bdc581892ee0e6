"""The small print of the strip: the task, the key to the classes and what qualifies the result."""

from typing import NamedTuple

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.session.frame import Frame
from playground.session.text import summary
from playground.session.text.formatting import short_classes
from playground.ui.base import theme
from playground.ui.drawing.renderer import Renderer

_LINE = 26
_MARKER, _GAP, _SEPARATOR = 24, 14, "· "
_CLASS_LINES = 2  # Of more classes than these hold, the rest are counted.


def line_height() -> int:
    return theme.current().grown(_LINE)


class Phrase(NamedTuple):
    text: str
    style: int | None = None  # The marker of a class stands before it.
    is_fact: bool = False
    x: float = 0
    line: int = 0

    @property
    def width(self) -> float:
        return theme.current().width(self.text) + theme.current().grown(_MARKER) * (
            self.style is not None
        )


class SummaryLines(QWidget):
    """Whole phrases, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.phrases: list[Phrase] = []
        self._subject: object = None
        self._lines = 1
        self._rooms = 0, 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(line_height())

    def show_frame(self, frame: Frame, room: int, taken: int, holds_still: bool) -> None:
        """`taken` is the part of the first line that the held-out error has.

        A line stays while the subject is the same, so that the plot does not jump in playback.
        While it `holds_still`, as under a drag, none is added either.
        """
        self._rooms, problem = (room - taken, room), frame.problem
        task = problem.label, problem.classes, frame.experiment.features
        subject = task, frame.selected.model.algorithm, room, bool(taken)
        if subject != self._subject:
            self._subject, self._lines = subject, 1
        self.phrases = []
        self._add(Phrase(summary.task(frame)))
        names = short_classes(problem)
        for k, (own, name) in enumerate(zip(problem.classes, names, strict=True)):
            if not self._add(Phrase(name, own.style), _CLASS_LINES):
                self.phrases.pop()
                self._add(Phrase(f"and {len(names) - k + 1} more"))
                break
        facts, extras = summary.summary(frame)
        for fact in facts:
            self._add(Phrase(fact, is_fact=True), self._lines if holds_still else None)
        self._lines = max(self._lines, self.phrases[-1].line + 1)
        for extra in extras:
            self._add(Phrase(extra, is_fact=True), self._lines)
        self.setFixedHeight(self._lines * line_height())
        self.setAccessibleName(" ".join(phrase.text for phrase in self.phrases))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.current()
        with QPainter(self) as painter:
            renderer = Renderer(painter, colors)
            for text, style, is_fact, x, line in self.phrases:
                y = (line + 0.5) * line_height()
                if style is not None:
                    renderer.class_glyph(style, 5).draw(painter, x + colors.grown(9), y)
                left, color = (
                    x + colors.grown(_MARKER) * (style is not None),
                    None if is_fact else colors.ink,
                )
                renderer.text(renderer.elided(text, self.width() - left), left, y, 0, color)

    def _add(self, phrase: Phrase, most_lines: int | None = None) -> bool:
        """Put it after the last one, or else on a new line. Says whether there was room."""
        if last := self.phrases[-1] if self.phrases else None:
            joined = phrase.is_fact and last.is_fact
            x = last.x + last.width + theme.current().grown(_GAP / 2 if joined else _GAP)
            beside = phrase._replace(text=_SEPARATOR * joined + phrase.text, x=x, line=last.line)
            fits = x + beside.width <= self._rooms[last.line > 0]
            phrase = beside if fits else phrase._replace(line=last.line + 1)
        if most_lines is not None and phrase.line >= most_lines:
            return False
        self.phrases.append(phrase)
        return True
