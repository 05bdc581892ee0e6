"""The folded section about what is trained on: the features, a lift, and held-out points."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QWidget

from playground.core.data.lifts import LIFTS
from playground.session import edits
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.controls import Button, Choice, column, described, row
from playground.ui.sidebar.form import labeled

_SHARES = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5)


class _Checklist(QListWidget):
    """A click anywhere in a row, or Space, asks for that row to be toggled."""

    toggled = Signal(int)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (clicked := self.indexAt(event.position().toPoint())).isValid():
            self.toggled.emit(clicked.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggled.emit(max(self.currentRow(), 0))
        else:
            super().keyPressEvent(event)


class FeatureSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, guarded = session, session.guarded
        self._columns: tuple[str, ...] = ()
        self.list = described(_Checklist(), "Trained features", "Check the features to train on")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.toggled.connect(guarded(self._toggle))
        self.all = Button(
            "All", "Train on every feature", guarded(lambda: self._take(None)), "link"
        )
        self.two = Button(
            "Two", "Keep the first two features", guarded(lambda: self._take(2)), "link"
        )
        self.lift = Choice(
            "Lift",
            "Add features computed from the others, so that the boundary can bend",
            guarded(lambda lift: edits.choose_lift(session, lift)),
        )
        self.hold_out = Choice(
            "Hold out",
            "Keep a share of each class out of training, to test on",
            lambda share: session.commit(replace(session.experiment, test_share=float(share))),
        )
        self.setLayout(
            column(
                row(self.list, column(self.all, self.two, None)),
                labeled("Lift", self.lift),
                labeled("Hold out", self.hold_out),
                spacing=4,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _take(self, count: int | None) -> None:
        experiment = self._session.experiment
        rest = [j for j in experiment.usual_features if j not in experiment.features.columns]
        edits.choose_features(self._session, (*experiment.features.columns, *rest)[:count])

    def _toggle(self, chosen: int) -> None:
        features = self._session.experiment.features.columns
        rest = tuple(j for j in features if j != chosen)
        edits.choose_features(self._session, rest if chosen in features else (*rest, chosen))

    def _refresh(self) -> None:
        experiment = self._session.experiment
        if experiment.dataset.table.names[:-1] != self._columns:
            self._columns = experiment.dataset.table.names[:-1]
            self.list.clear()
            self.list.addItems([short(name, 60) for name in self._columns])
            self.list.setFixedHeight(min(len(self._columns), 4) * 22 + 6)
        features = set(experiment.features.columns)
        for j in range(len(self._columns)):
            state = Qt.CheckState.Checked if j in features else Qt.CheckState.Unchecked
            self.list.item(j).setCheckState(state)
        for button in (self.all, self.two):
            button.setVisible(len(self._columns) > 2)
        lifts = {
            k: v for k, v in LIFTS.items() if len(features) == 2 or k.startswith(("none", "poly"))
        }
        self.lift.show_value(experiment.features.lift, lifts)
        shares = sorted({*_SHARES, float(experiment.test_share)})
        names = {str(s): f"{s:.0%} of each class" if s else "Nothing" for s in shares}
        self.hold_out.show_value(str(float(experiment.test_share)), names)
