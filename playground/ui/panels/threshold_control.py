"""The threshold of two classes: a slider, and a field for typing."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from playground.core.experiment import Experiment
from playground.core.scoring import scores
from playground.session.frame import Fit
from playground.session.session import Session
from playground.session.text.formatting import short_class, thresholded
from playground.session.text.typed_numbers import parse_number, parse_share, typed
from playground.ui.base import theme
from playground.ui.base.controls import TextField, described, label, row
from playground.ui.base.slider import JumpingSlider

# Fewer than the slider has pixels, so that a drag can land on each.
_MOST_NOTCHES = 100


def with_threshold(session: Session, value: float, has_probability: bool) -> Experiment:
    experiment = session.experiment
    return experiment.with_thresholds(experiment.thresholds.moved_to(value, has_probability))


class ThresholdControl(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._has_probability, self._notch, self._tip = True, 0.01, ""
        self._scaled_for: object = None
        self.slider = JumpingSlider(Qt.Orientation.Horizontal)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(lambda: session.commit(session.experiment))
        self.field = TextField("Value of the threshold", "", session.guarded(self._enter))
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setStyleSheet("padding: 2px")
        self.setLayout(row(label("Threshold"), self.slider, self.field, spacing=8))
        session.changed.connect(self._show_value)

    def show_fit(self, fit: Fit) -> None:
        self._has_probability = fit.has_probability
        name = short_class(fit.problem, 1)
        measure = thresholded(fit.problem, fit.has_probability)
        if (tip := f"Say {name} where {measure} is above this. Nothing is retrained.") != self._tip:
            self._tip = tip
            described(self.slider, "Threshold", tip)
            described(self.field, "Value of the threshold", tip)
        self.field.setFixedWidth(theme.current().px(62))
        resting = fit.run.steps[fit.at if fit.runs_away else -1]
        if (scaled_for := (resting, fit.has_probability)) != self._scaled_for:
            self._scaled_for = scaled_for
            self._notch, low, high = (0.01, 1, 99) if fit.has_probability else _score_notches(fit)
            self.slider.blockSignals(True)
            self.slider.setRange(low, high)
            self.slider.blockSignals(False)
        self._show_value()

    def _show_value(self) -> None:
        value, slider = self._session.experiment.thresholds.of(self._has_probability), self.slider
        self.field.show_value(typed(value))
        slider.blockSignals(True)
        slider.setValue(round(min(max(value / self._notch, slider.minimum()), slider.maximum())))
        slider.blockSignals(False)

    def _slide(self, notch: int) -> None:
        value = float(typed(notch * self._notch))
        edit = self._session.preview if self.slider.isSliderDown() else self._session.commit
        with self._session.reporting():
            edit(with_threshold(self._session, value, self._has_probability))

    def _enter(self, text: str) -> None:
        value = parse_share(text) if self._has_probability else parse_number(text)
        self._session.commit(with_threshold(self._session, value, self._has_probability))


def _score_notches(fit: Fit) -> tuple[float, int, int]:
    """A round step, and its first and last multiple: they span the scores, and zero."""
    score = scores(fit.resting_weights, fit.problem.train.sample.X)
    low, high = float(score.min(initial=0)), float(score.max(initial=0))
    rough = min(max(high - low, 1e-100) if high > low else 2, 1e100) / _MOST_NOTCHES
    power = 10.0 ** math.floor(math.log10(rough))
    notch = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= rough)
    first, last = max(low / notch, -_MOST_NOTCHES), min(high / notch, _MOST_NOTCHES)
    return notch, math.ceil(first) - 1, math.floor(last) + 1
