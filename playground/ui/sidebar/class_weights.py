"""How much each class counts in training. It shows only where that is a question."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from playground.core.data.target import PointClass
from playground.core.models.class_weights import BALANCED
from playground.core.scene import OWN_LINE
from playground.session import class_edits
from playground.session.session import Session
from playground.session.text.formatting import amount, short
from playground.session.text.typed_numbers import parse_number, typed
from playground.ui.base import theme
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import Segments, TextField, described, label, row

_UNEVEN = 1.5  # One class has this many times the points of another.
_BY_COUNT = "count"
_RULES = {
    _BY_COUNT: ("By count", "Every point weighs the same, so a large class weighs more"),
    BALANCED: ("Equally", "The points of a small class weigh more, until the classes are level"),
}


class ClassWeights(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._weighed: PointClass | None = None  # The class that the field is about.
        self.rule = Segments(_RULES, self._choose)
        self.field = TextField("Class weight", "", session.guarded(self._enter))
        self.field.setFixedWidth(58)
        self.field.setTextMargins(10, 0, -6, 0)
        self._marker = QLabel(margin=2)
        self.field.setLayout(inside := row(self._marker, None))
        inside.setContentsMargins(3, 0, 0, 0)
        self._marker.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = row(label("Classes weigh", "small"), self.rule, self.field, spacing=4)
        layout.setStretchFactor(self.rule, 1)
        self.setLayout(layout)
        self.hide()
        self._shown: object = None
        session.changed.connect(self._refresh)
        session.framed.connect(self._refresh)

    def _choose(self, rule: str) -> None:
        weight = None if rule == _BY_COUNT else rule
        self._session.commit_model(replace(self._session.model, class_weight=weight))

    def _enter(self, text: str) -> None:
        if self._weighed:
            weight = parse_number(text) if text.strip() else 1
            class_edits.weigh(self._session, self._weighed.name, weight)

    def _refresh(self) -> None:
        session, model = self._session, self._session.model
        if not session.frame:
            return
        problem, is_own_line = session.frame.problem, session.view.selected == OWN_LINE
        matters = len(problem.classes) > 1 and "class_weight" in model.active_settings
        matters = matters and bool(model.class_weight or problem.imbalance >= _UNEVEN)
        self.setVisible(matters and not is_own_line)
        if not matters:
            return
        weights, counts = class_edits.typed_class_weights(model), problem.class_counts
        named = (k for k, each in enumerate(problem.classes) if each.name in weights)
        k = next(named, int(np.argmin(counts)))
        self._weighed = weighed = problem.classes[k]
        self.rule.show_value("" if weights else str(model.class_weight or _BY_COUNT))
        self.field.show_value(typed(weights[weighed.name]) if weighed.name in weights else "")
        level = max(counts) / counts[k] if model.class_weight == BALANCED else 1
        self.field.setPlaceholderText(amount(level, 2))
        if (state := (weighed, theme.current())) != self._shown:
            self._shown, name = state, short(weighed.name, 40)
            tip = f"Each point of {name} counts this many times. A chip's menu weighs any class."
            described(self.field, f"Weight of {name}", tip)
            self._marker.setPixmap(marker_icon(weighed.style).pixmap(14))
