"""C or alpha: a slider on a log scale, and a field for typing."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from playground.core.models.model import SLIDER_RANGE, Model
from playground.session.session import Session
from playground.session.text.typed_numbers import parse_number, typed
from playground.ui.base.controls import TextField, column, described, label, row
from playground.ui.base.slider import JumpingSlider

_NOTCHES_PER_DECADE = 20
_WORDS = {
    "C": ("simpler", "fits harder", "The weight of the loss. A larger C fits harder."),
    "alpha": ("fits harder", "simpler", "The price of large weights. A larger α is simpler."),
}


class StrengthSlider(JumpingSlider):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self.setRange(*(_notch(value) for value in SLIDER_RANGE))
        self.setPageStep(_NOTCHES_PER_DECADE)
        self.valueChanged.connect(self._slide)
        self.sliderReleased.connect(lambda: session.commit(session.experiment))

    def show_value(self, name: str, strength: float) -> None:
        described(self, name, _WORDS[name][2])
        self.blockSignals(True)
        self.setValue(_notch(strength))
        self.blockSignals(False)

    def _slide(self, notch: int) -> None:
        session = self._session
        model = session.model.with_strength(float(f"{10 ** (notch / _NOTCHES_PER_DECADE):.2g}"))
        with session.reporting():
            if self.isSliderDown():
                session.preview_model(model)
            else:
                session.commit_model(model)


class Strength(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name, self._left, self._right = label(), label(look="muted"), label(look="muted")
        self.slider = StrengthSlider(session)
        self.field = TextField("Value", "", session.guarded(self._enter))
        self.field.setFixedWidth(88)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        scale = column(self.slider, row(self._left, None, self._right), spacing=0)
        layout = row(self._name, scale, self.field, spacing=10)
        for widget in (self._name, self.field):
            layout.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def show_model(self, model: Model) -> None:
        self.setVisible(model.strength is not None)
        if model.strength is None or model.spec.strength is None:
            return
        symbol, (left, right, tip) = model.spec.strength_symbol, _WORDS[model.spec.strength]
        for widget, text in ((self._name, symbol), (self._left, left), (self._right, right)):
            widget.setText(text)
        described(self.field, f"Value of {model.spec.strength}", f"{tip} Type any positive number.")
        self.field.show_value(typed(model.strength))
        self.slider.show_value(model.spec.strength, model.strength)

    def _enter(self, text: str) -> None:
        self._session.commit_model(self._session.model.with_strength(parse_number(text)))


def _notch(value: float) -> int:
    return round(math.log10(value) * _NOTCHES_PER_DECADE)
