"""The controls of the user's own line."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from playground.core.data.lifts import weight_symbols
from playground.core.locks import Lockable
from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.session import Session
from playground.session.text.typed_numbers import take_weights, typed_weights
from playground.ui.base.controls import Button, TextField, column, label, row
from playground.ui.base.locking import Lock, lockable
from playground.ui.sidebar.form import labeled

_YOURS_TO_FIND = "On this page the line is yours to find."


class OwnLineCard(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, guarded = session, session.guarded
        self.weights = TextField(
            "Weights of your line",
            "A weight for each feature and then b, such as 2, 1, 0",
            guarded(
                lambda text: take_weights(
                    text, lambda line: session.commit(replace(session.experiment, line=line))
                )
            ),
        )
        self.flip = Button("Flip sides", "Swap the two sides", partial(edits.flip_line, session))
        self.train = Button(
            "Train from here",
            "Start the model's solver on your line",
            guarded(partial(edits.train_from_line, session)),
        )
        self.remove = Button(
            "Remove", "Remove your line", partial(edits.remove_fit, session, OWN_LINE)
        )
        self.copy = Button(
            "Copy the model’s",
            "Put your line where the model’s is now",
            guarded(partial(edits.copy_model_line, session)),
            "link",
        )
        lockable(session, self.train, Lockable.MODEL)
        Lock(session, self.copy, lambda: _YOURS_TO_FIND * session.locks.verdict)
        self._order = label()
        self.setLayout(
            column(
                row(self._order, None, self.copy),
                labeled("Weights", self.weights),
                row(self.flip, self.train, self.remove, None),
            )
        )
        session.changed.connect(self._refresh)
        session.framed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        self.setVisible(session.view.selected == OWN_LINE)
        if (line := session.experiment.line) and session.frame and not self.isHidden():
            features = session.frame.problem.features
            names = weight_symbols(features.names[: features.base_dimension], len(line) - 1)
            names[2:-1] = ["…"] if len(names) > 3 else []
            self._order.setText(f"Your line, as {', '.join(names)}, b")
            self.weights.show_value(typed_weights(line))
            self.flip.setVisible(bool(session.frame.problem.classes))
            self.train.setVisible("start" in session.model.active_settings)
