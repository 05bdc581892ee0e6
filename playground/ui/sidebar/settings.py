"""The algorithm and those of its settings that apply, built from the table of algorithms."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.core.locks import Lockable
from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.session import Session
from playground.ui.base import theme
from playground.ui.base.controls import (
    Button,
    Segments,
    Switch,
    column,
    described,
    holder,
    label,
    row,
)
from playground.ui.base.locking import Lock, lockable
from playground.ui.base.popover import DropButton, Popover
from playground.ui.menus.penalty_menu import PENALTIES, penalty_name
from playground.ui.sidebar.algorithm import AlgorithmChoice
from playground.ui.sidebar.class_weights import ClassWeights
from playground.ui.sidebar.form import labeled
from playground.ui.sidebar.optimizer import OptimizerSection
from playground.ui.sidebar.own_line import OwnLineCard
from playground.ui.sidebar.strength import Strength

_SCHEMES = {
    "ovr": ("One-vs-rest", "Train one two-class model for each class"),
    "softmax": ("Softmax", "Train the scores of all classes together"),
}
_SPACING, _TEXT_WIDTH = 6, 330


class Settings(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._has_room = True, True  # For the formula, and for the description.
        self.algorithm = AlgorithmChoice(session)
        self.algorithm.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        toggle = session.guarded(partial(edits.toggle_compare, session))
        self.compare = Button("Compare", "Train up to four models on the same points", toggle)
        self.compare.setCheckable(True)
        self.compare.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._description = label(look="muted")
        self.formula = label(look="formula")
        self.formula.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.scheme = Segments(_SCHEMES, lambda scheme: self._set(multiclass=scheme))
        self.penalty = Segments(PENALTIES, lambda penalty: self._set(penalty=penalty))
        self._scheme_row = labeled("Classes", self.scheme)
        self._penalty_row = labeled("Penalty", self.penalty)
        self.strength = Strength(session)
        self.class_weights = ClassWeights(session)
        self._knobs = holder(column(self._scheme_row, self._penalty_row, self.strength, spacing=5))
        self.own_line = OwnLineCard(session)
        self.optimizer = OptimizerSection(session)
        self.optimizer_button = DropButton(
            "Optimizer", "Choose the solver, its rate, its step limit and its start"
        )
        self.optimizer_popover = Popover(self.optimizer_button, self.optimizer)
        self.standardize = Switch(
            "Standardize",
            "Train on features with mean 0 and spread 1. The weights stay in the axes' units.",
            lambda on: self._set(standardize=on),
        )
        for control in (self.algorithm, self._knobs, self.class_weights, self.standardize):
            lockable(session, control, Lockable.MODEL)
        Lock(session, self.compare, partial(edits.lock_on_comparing, session))
        top = row(self.algorithm, self.compare)
        top.setStretchFactor(self.algorithm, 1)
        parts = (self._description, self.formula, self._knobs, self.class_weights, self.own_line)
        last = row(self.optimizer_button, None, self.standardize)
        self.setLayout(column(top, *parts, last, spacing=_SPACING))
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def explanation_height(self) -> int:
        shown = (part for part in (self.formula, self._description) if not part.isHidden())
        return sum(part.sizeHint().height() + _SPACING for part in shown)

    def explain(self, formula: bool, description: bool) -> None:
        """These two give way to the open panel."""
        if (formula, description) != self._has_room:
            self._has_room = formula, description
            self._refresh()

    def _set(self, **changes: Any) -> None:
        self._session.commit_model(replace(self._session.model, **changes))

    def _refresh(self) -> None:
        session, model = self._session, self._session.model
        target, comparing = session.experiment.dataset.target, session.comparing
        classes, is_own_line = target.shown_count, session.view.selected == OWN_LINE
        self.algorithm.show_value(model.algorithm, self.algorithm.offered)
        self.compare.setChecked(comparing)
        description, formula = model.spec.description_for(target.kind), model.formula(classes)
        described(self.algorithm, "Algorithm", f"{description} {formula}")
        self._description.setText(_wrapped(description))
        self._description.setVisible(self._has_room[1] and not (comparing or is_own_line))
        self.formula.setText(_wrapped(formula, ",  s ="))
        self.formula.setVisible(self._has_room[0])
        self._knobs.setVisible(not is_own_line and bool({"penalty", "C"} & model.active_settings))
        self._scheme_row.setVisible("multiclass" in model.active_settings and classes > 2)
        self.scheme.show_value(model.multiclass)
        self._penalty_row.setVisible("penalty" in model.active_settings)
        self.penalty.show_value(model.penalty, model.spec.penalties)
        for penalty, button in self.penalty.buttons.items():
            button.show_text(penalty_name(penalty, target.kind))
        self.strength.show_model(model)
        self.standardize.setChecked(model.standardize)
        self.optimizer_button.setVisible("max_steps" in model.active_settings)


def _wrapped(text: str, at: str = " ") -> str:
    """In two lines if need be. A label that wraps by itself has no height to reckon with."""
    width = theme.current().width
    if width(text) <= _TEXT_WIDTH:
        return text
    ends = [k for k in range(len(text)) if text.startswith(at, k)]
    end = max((k for k in ends if width(text[:k]) <= _TEXT_WIDTH), default=len(text))
    return f"{text[:end]}\n{text[end:].lstrip(', ')}".strip()
