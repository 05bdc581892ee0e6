"""The row of playback controls."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.playback import SPEEDS
from playground.session.session import Session
from playground.ui.base import theme
from playground.ui.base.controls import Button, Choice, holder, label, row
from playground.ui.playback.timeline import Timeline

_SPEEDS = {str(speed): f"{speed:g}×" for speed in SPEEDS}


class PlaybackBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons = {
            picture: Button(name, f"{name} ({key})", run, look, picture)
            for picture, name, key, run, look in (
                ("first", "First step", "Home", partial(session.seek, 0), ""),
                ("back", "Step back", "Left", partial(session.step_by, -1), ""),
                ("play", "Play or pause", "Space", session.toggle_play, "play"),
                ("forward", "Step forward", "Right", partial(session.step_by, 1), ""),
                ("last", "Last step", "End", partial(session.seek, None), ""),
            )
        }
        self.buttons["play"].setFixedSize(44, 44)
        self._keys = holder(row(*self.buttons.values(), spacing=2))
        self.timeline = Timeline(session)
        self.position = label()
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = Choice(
            "Speed", "How fast the run plays", lambda s: session.set_speed(float(s))
        )
        layout = row(self._keys, self.timeline, self.position, self.speed, spacing=8)
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)
        self.setFixedHeight(46)
        session.changed.connect(self._refresh)
        session.framed.connect(self._show_frame)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            presenting = theme.current().presenting
            for control in (self.buttons["first"], self.buttons["last"], self.speed):
                control.setVisible(not presenting)
            side = theme.current().grown(44)
            self.buttons["play"].setFixedSize(side, side)
            self.setFixedHeight(side if presenting else 46)

    def _refresh(self) -> None:
        playback = self._session.playback
        self.buttons["play"].show_picture("pause" if playback.playing else "play")
        self.speed.show_value(str(playback.speed), _SPEEDS)

    def _show_frame(self, frame: Frame) -> None:
        if frame.steps_to_come:
            return
        text = f"Step {frame.playhead:,} of {frame.last:,}{'…' * frame.training}"
        # A fixed width, so that the timeline holds still under the pointer.
        widest = "Step 88 of 88…" if frame.last < 100 else "Step 88,888 of 8,888…"
        self.position.setFixedWidth(self.position.fontMetrics().horizontalAdvance(widest) + 8)
        is_own_line = frame.selected.is_own_line and not frame.comparing
        self.position.setText(text if frame.problem.ready and not is_own_line else "No steps")
        self.timeline.setAccessibleDescription(text)
