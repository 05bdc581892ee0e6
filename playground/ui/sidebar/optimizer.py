"""The controls of how the optimum is searched for."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from playground.core.locks import DATA, Lockable
from playground.core.models.algorithms import AUTOMATIC, DESCENTS
from playground.core.models.method_choice import automatic_method
from playground.session.session import Session
from playground.session.text.typed_numbers import (
    parse_number,
    parse_whole,
    take_weights,
    typed,
    typed_weights,
)
from playground.ui.base.controls import Button, Choice, Switch, TextField, column, label, row
from playground.ui.base.locking import Lock, lockable
from playground.ui.sidebar.form import labeled

_STARTS = {"random": "Aimed wrong", "zero": "Zero", "given": "These:"}


class OptimizerSection(QWidget):
    code_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, guarded = session, session.guarded
        self.solver = Choice(
            "Solver",
            "Automatic goes to the optimum by itself. The others step down the gradient at a rate.",
            lambda solver: self._set(solver=solver, rate=None),
        )
        self.rate = TextField(
            "Learning rate",
            "How far each step goes. Left empty, it is chosen for you.",
            guarded(lambda text: self._set(rate=parse_number(text) if text.strip() else None)),
        )
        self.shuffle = Switch(
            "Shuffle", "Visit the points in a new order each pass", lambda on: self._set(shuffle=on)
        )
        self.full_steps = Switch(
            "Full steps",
            "Let the solver go at its own pace, not slowed down for watching",
            lambda on: self._set(full_steps=on),
        )
        self.limit = TextField(
            "Step limit",
            "Training stops after this many steps",
            guarded(lambda text: self._set(max_steps=parse_whole(text))),
        )
        self.seed = TextField(
            "Seed",
            "Decides the random start, the order of points, the held-out points and the samples",
            guarded(
                lambda text: session.commit(replace(session.experiment, seed=parse_whole(text)))
            ),
        )
        self.seed.setFixedWidth(64)
        self.start = Choice("Starting line", "Where training starts", self._choose_start)
        self.start.setFixedWidth(136)
        self.weights = TextField(
            "Starting weights",
            "A weight for each feature and then b, such as −1, 1, 0",
            guarded(lambda text: take_weights(text, lambda start: self._set(start=start or None))),
        )
        self.weights.setPlaceholderText("w₁, …, b")
        self._rows = {
            "solver": labeled("Solver", self.solver),
            "full_steps": labeled("Pace", self.full_steps),
            "rate": labeled("Rate", self.rate, self.shuffle),
            "max_steps": labeled("Step limit", self.limit, label("Seed"), self.seed),
            "start": labeled("Start", self.start, self.weights),
        }
        for each in self._rows.values():
            lockable(session, each, Lockable.MODEL)
        # It also draws the share of the points that is held out.
        Lock(
            session,
            self.seed,
            lambda: session.locks.reason(*DATA) if session.experiment.test_share else "",
        )
        self.code = Button(
            "Show the code",
            "See this method as a few lines of Python",
            self.code_wanted.emit,
            "link",
        )
        self.setLayout(column(*self._rows.values(), row(None, self.code), spacing=4))
        session.changed.connect(self._refresh)
        self._refresh()

    def _set(self, **changes: Any) -> None:
        self._session.commit_model(
            replace(self._session.model, **changes),
            play=bool({"solver", "full_steps"} & changes.keys()),
        )

    def _choose_start(self, start: str) -> None:
        frame = self._session.frame
        dimension = (frame.problem if frame else self._session.experiment).dimension
        weights = frame.selected.weights if frame else None
        if start != "given":
            self._set(start=start)
        elif weights is not None and weights.shape[1] == dimension + 1:
            self._set(start=tuple(weights[0].tolist()))
        else:
            self._set(start=(0.0,) * (dimension + 1))

    def _refresh(self) -> None:
        model = self._session.model
        for setting, widget in self._rows.items():
            widget.setVisible(setting in model.active_settings)
        self.shuffle.setVisible("shuffle" in model.active_settings)
        self.shuffle.setChecked(model.shuffle)
        self.full_steps.setChecked(model.full_steps)
        frame = self._session.frame
        automatic = automatic_method(frame.problem if frame else None, model)
        solvers = {AUTOMATIC: f"Automatic: {automatic.name.removeprefix('the ')}"}
        solvers |= {name: row.label for name, row in DESCENTS.items() if name in model.spec.solvers}
        self.solver.show_value(model.solver, solvers)
        scaled = "solver" in model.active_settings
        self.rate.setPlaceholderText("scaled for each feature" if scaled else "1")
        self.rate.show_value("" if model.rate is None else typed(model.rate))
        self.limit.show_value(str(model.max_steps))
        self.seed.show_value(str(self._session.experiment.seed))
        start = model.start_on(self._session.experiment.outline, self._session.experiment.pixels)
        # Nobody types a weight for every word.
        typable = not (self._session.experiment.outline.is_sparse and isinstance(start, str))
        starts = {name: text for name, text in _STARTS.items() if typable or name != "given"}
        self.start.show_value(start if isinstance(start, str) else "given", starts)
        self.weights.setVisible(typable)
        self.weights.show_value("" if isinstance(start, str) else typed_weights(start))
