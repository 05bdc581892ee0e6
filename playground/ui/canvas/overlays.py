"""What floats over the plot: the verdict, and the cube's buttons."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QWidget

from playground.core.data.features import Features
from playground.core.data.ranking import strongest
from playground.core.locks import Lockable
from playground.core.scene import View
from playground.session import edits
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import verdicts
from playground.session.text.formatting import short, without_unit
from playground.ui.base import theme
from playground.ui.base.controls import Button, row
from playground.ui.base.locking import lockable
from playground.ui.canvas.canvas import Canvas
from playground.ui.pictures.cube import CubePicture
from playground.ui.pictures.cube_frame import CubeFrame
from playground.ui.pictures.picture import Picture

_MARGINS = 12, 4, 10, 4


class VerdictPill(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("pill")
        self._session = session
        self._shown: object = None
        self.verdict = QLabel(textFormat=Qt.TextFormat.RichText)
        self.why = Button(
            "Show why",
            "Draw the proof of the verdict (W)",
            lambda: session.look(proof=not session.view.proof, enlarged=False),
            "link",
        )
        self.pairs = Button(
            "In pairs",
            "Ask about each pair of classes, or about each class against all the rest",
            lambda: session.look(pairs=not session.view.pairs),
            "link",
        )
        self.go_on = Button(
            "Go on",
            "The verdict gets a fixed amount of work. Go on past it, in the background",
            self._go_on_or_stop,
            "link",
        )
        self._links = row(self.go_on, self.why, self.pairs, None)
        layout = row(self.verdict, self._links)
        layout.setContentsMargins(*_MARGINS)
        self.setLayout(layout)
        self._layout = layout

    def show_frame(self, frame: Frame, room: int, in_row: bool = False) -> None:
        """`in_row`, it stands above the plot as plain words, in smaller type."""
        colors, phrases = theme.current(), verdicts.verdict(frame)
        classes, view = len(frame.problem.classes), frame.view
        unfinished = verdicts.unfinished(frame)
        if unfinished.remark:
            phrases.append(verdicts.Phrase(f"  {unfinished.remark}", "muted"))
        known = frame.analyses.verdicts_of(verdicts.shown_analysis(frame))
        has_proof = not known or any(verdict.separable is not None for verdict in known)
        state = phrases, unfinished, has_proof, classes, view.proof, view.pairs, room, colors
        if (state, in_row) == self._shown:
            return
        self._shown = state, in_row
        font_size = colors.px(theme.SMALL if in_row else theme.BODY)
        frame_style = "border: none; border-radius: 0;" if in_row else "border-radius: 14px;"
        style = f"#pill {{ {frame_style} }} QLabel {{ font-size: {font_size}px; }}"
        if style != self.styleSheet():
            self.setStyleSheet(style)
            self._layout.setContentsMargins(*((0, 0, 0, 0) if in_row else _MARGINS))
        self.go_on.setVisible(bool(unfinished.button))
        self.go_on.show_text(unfinished.button)
        self.why.setVisible(classes > 1 and has_proof and not colors.presenting)
        self.pairs.setVisible(classes > 2 and not colors.presenting)
        self.why.show_text("Hide why" if view.proof else "Show why")
        self.pairs.show_text("Against the rest" if view.pairs else "In pairs")
        self.verdict.setText("".join(map(_markup, phrases)))
        self.verdict.setAccessibleName("".join(phrase.text for phrase in phrases))
        self.verdict.setWordWrap(False)
        self._links.invalidate()
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight)
        self._layout.setSpacing(6)
        size = self._layout.totalSizeHint()
        if size.width() > room:  # The links go below, so that the words have the whole width.
            self._layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self._layout.setSpacing(0)
            size = self._layout.totalSizeHint()
        if size.width() > room:
            self.verdict.setWordWrap(True)
            size = QSize(room, self._layout.totalHeightForWidth(room))
        self.resize(size)

    def _go_on_or_stop(self) -> None:
        if frame := self._session.frame:
            name = verdicts.shown_analysis(frame)
            self._session.go_on("" if frame.analyses.going_on == name else name)


def _markup(phrase: verdicts.Phrase) -> str:
    weight = 600 if phrase.tone in ("good", "bad") else 400
    style = f"color: {theme.current().tone(phrase.tone)}; font-weight: {weight}"
    return f'<span style="{style}; white-space: pre-wrap">{html.escape(phrase.text)}</span>'


class CubeButtons(QWidget):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._session, self._canvas = session, canvas
        self._spare: int | None = None
        self._known: tuple[object, ...] = ()
        self.third = Button(
            "",
            "Train on a third feature too, and see the plane among the three",
            session.guarded(self._add_third),
        )
        lockable(session, self.third, Lockable.MODEL)
        self.probability = Button(
            "Probability",
            "Show the probability as the height, in place of the score",
            lambda: session.look(probability=not session.view.probability),
        )
        self.probability.setCheckable(True)
        self.reset = Button("Reset", "Turn the cube back to where it started", self.turn_back)
        self.edge_on = Button(
            "Edge-on", "Look along the plane, so it shows as a line", self.turn_edge_on
        )
        self.setLayout(row(self.third, self.probability, self.reset, self.edge_on))
        self.hide()

    def show_for(self, picture: Picture) -> None:
        self.setVisible(isinstance(picture, CubeFrame) and not theme.current().presenting)
        classes = isinstance(picture, CubePicture)
        self.probability.setVisible(isinstance(picture, CubePicture) and picture.offers_probability)
        self.probability.setChecked(picture.state.view.probability)
        experiment = picture.state.frame.experiment
        wanted = classes and picture.shown == 2 and experiment.features.lift == "none"
        known = (
            wanted,
            experiment.dataset.table.names,
            experiment.features,
            experiment.usual_features,
        )
        if known != self._known:
            self._known, self._spare = (
                known,
                _third_feature(picture.state.frame) if wanted else None,
            )
        self.third.setVisible(self._spare is not None)
        if self._spare is not None:
            self.third.show_text(
                f"Add {short(without_unit(experiment.dataset.table.names[self._spare]), 20)}"
            )

    def turn_back(self) -> None:
        self._session.look(yaw=View().yaw, pitch=View().pitch)

    def turn_edge_on(self) -> None:
        plot_layout = self._canvas.plot_layout
        if plot_layout and isinstance(plot_layout.main, CubeFrame):
            self._session.look(**plot_layout.main.edge_on())

    def _add_third(self) -> None:
        if self._spare is not None:
            edits.put_on_axis(self._session, 2, self._spare)


def _third_feature(frame: Frame) -> int | None:
    """The spare column that says most on its own, of those that a cube can have as an axis."""
    experiment, table = frame.experiment, frame.experiment.dataset.table
    spare = [
        j
        for j in experiment.usual_features
        if j not in experiment.features.columns and Features((j,)).outline(table).is_direct
    ]
    return next(
        iter(strongest(experiment.dataset, spare, 1, frame.problem.train.sample.rows)), None
    )
