"""The algorithm and those of its settings that apply, built from the table of algorithms."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.core.scene import OWN_LINE
from playground.session import edits
from playground.session.session import Session
from playground.ui.base.controls import Button, Choice, Segments, Switch, column, holder, label, row
from playground.ui.sidebar.features import FeatureSection
from playground.ui.sidebar.form import labeled
from playground.ui.sidebar.optimizer import OptimizerSection
from playground.ui.sidebar.own_line import OwnLineCard
from playground.ui.sidebar.strength import Strength

_SCHEMES = {
    "ovr": ("One-vs-rest", "Train one two-class model for each class"),
    "softmax": ("Softmax", "Train the scores of all classes together"),
}
_PENALTIES = {
    "l2": ("L2", "Keep all the weights small"),
    "l1": ("L1", "Push some weights to exactly zero"),
    "none": ("None", "Let the weights be as large as they like"),
}


class Settings(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._open = ""
        self._names = {key: algorithm.name for key, algorithm in session.algorithms.items()}
        self.algorithm = Choice("Algorithm", "The method that is trained", self._switch, "title")
        self.algorithm.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        toggle = session.guarded(partial(edits.toggle_compare, session))
        self.compare = Button("Compare", "Train up to four models on the same points", toggle)
        self.compare.setCheckable(True)
        self.compare.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._description = label(look="muted", wrap=True)
        self.formula = label(look="formula")
        self.formula.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.scheme = Segments(_SCHEMES, lambda scheme: self._set(multiclass=scheme))
        self.penalty = Segments(_PENALTIES, lambda penalty: self._set(penalty=penalty))
        self._scheme_row = labeled("Classes", self.scheme)
        self._penalty_row = labeled("Penalty", self.penalty)
        self.strength = Strength(session)
        self._knobs = holder(column(self._scheme_row, self._penalty_row, self.strength, spacing=5))
        self.own_line = OwnLineCard(session)
        self.folds = {
            name: Button(name, tip, partial(self.unfold, name), "fold", "forward")
            for name, tip in (
                ("Features", "Choose the features, lift them, or hold points out"),
                ("Optimizer", "Choose the solver, its rate, its step limit and its start"),
            )
        }
        for fold in self.folds.values():
            fold.setCheckable(True)
            fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.standardize = Switch(
            "Standardize",
            "Train on features with mean 0 and spread 1. The weights stay in the axes' units.",
            lambda on: self._set(standardize=on),
        )
        self.features, self.optimizer = FeatureSection(session), OptimizerSection(session)
        top = row(self.algorithm, self.compare)
        top.setStretchFactor(self.algorithm, 1)
        parts = (self._description, self.formula, self._knobs, self.own_line)
        folds = row(*self.folds.values(), None, self.standardize)
        self.setLayout(column(top, *parts, folds, self.features, self.optimizer, spacing=8))
        session.changed.connect(self._refresh)
        self._refresh()

    def unfold(self, name: str) -> None:
        """One section is open at a time, so that the column never needs to scroll."""
        self._open = "" if self._open == name else name
        self._refresh()

    def _switch(self, algorithm: str) -> None:
        is_own_line = self._session.view.selected == OWN_LINE
        self._session.commit_model(
            self._session.model.switched_to(self._session.algorithms[algorithm]),
            play=not is_own_line,
        )

    def _set(self, **changes: Any) -> None:
        self._session.commit_model(replace(self._session.model, **changes))

    def _refresh(self) -> None:
        session, model = self._session, self._session.model
        classes, comparing = session.experiment.dataset.target.shown_count, session.comparing
        is_own_line, has_optimizer = (
            session.view.selected == OWN_LINE,
            "max_steps" in model.active_settings,
        )
        opened = self._open if has_optimizer or self._open != "Optimizer" else ""
        self.algorithm.show_value(model.algorithm, self._names)
        self.compare.setChecked(comparing)
        self._description.setText(model.spec.description)
        self._description.setVisible(not (comparing or is_own_line))
        self.formula.setText(model.formula(classes))
        # The table of a comparison and an open section leave no room for everything.
        self.formula.setVisible(not (comparing and opened))
        crowded = comparing and opened == "Features"
        self._knobs.setVisible(
            not (is_own_line or crowded) and bool({"penalty", "C"} & model.active_settings)
        )
        self._scheme_row.setVisible("multiclass" in model.active_settings and classes > 2)
        self.scheme.show_value(model.multiclass)
        self._penalty_row.setVisible("penalty" in model.active_settings)
        self.penalty.show_value(model.penalty, model.spec.penalties)
        self.strength.show_model(model)
        self.standardize.setChecked(model.standardize)
        self.folds["Optimizer"].setVisible(has_optimizer)
        for name, section in (("Features", self.features), ("Optimizer", self.optimizer)):
            self.folds[name].setChecked(name == opened)
            self.folds[name].show_picture("down" if name == opened else "forward")
            section.setVisible(name == opened)
