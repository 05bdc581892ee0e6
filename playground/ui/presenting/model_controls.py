"""The strip's controls of the model: which one, its algorithm, and C or alpha."""

import math
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QSizePolicy, QStyledItemDelegate, QWidget

from playground.core.locks import Lockable
from playground.core.models.model import SLIDER_RANGE
from playground.core.scene import OWN_LINE
from playground.session.session import Session
from playground.session.text import figures, headline
from playground.session.text.typed_numbers import typed
from playground.ui.base import theme
from playground.ui.base.controls import holder, label, row
from playground.ui.base.locking import lockable
from playground.ui.base.menu_entries import add_entry
from playground.ui.presenting.buttons import MenuButton, side
from playground.ui.sidebar.algorithm import AlgorithmChoice
from playground.ui.sidebar.strength import StrengthSlider

_YOUR_LINE = ""  # In place of an algorithm's id.
_LOWEST, _HIGHEST = (round(math.log10(end)) for end in SLIDER_RANGE)
_ROUND_VALUES = [float(f"1e{power}") for power in range(_HIGHEST, _LOWEST - 1, -1)]
_SLIDER_WIDTHS, _VALUE_WIDTH, _WIDEST_NAME = (110, 300), 92, 300


class _Algorithm(AlgorithmChoice):
    """It names what the result beside it speaks of, which may be the user's own line."""

    def refresh(self) -> None:
        if self._session.view.selected == OWN_LINE:
            self.show_value(_YOUR_LINE, {_YOUR_LINE: "Your line"} | self.offered)
        else:
            self.show_value(self._session.model.algorithm, self.offered)

    def switch(self, algorithm: str) -> None:
        if algorithm != _YOUR_LINE:
            self._session.look(selected=self._session.view.model_index)
            super().switch(algorithm)

    def sizeHint(self) -> QSize:
        names = (theme.current().width(n, theme.SENTENCE, True) for n in self.offered.values())
        return QSize(
            min(round(max(names, default=0)) + side(), theme.current().grown(_WIDEST_NAME)), side()
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class ModelControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.compared = MenuButton("Model", "Select one of the compared models", self._fill_fits)
        self.algorithm = _Algorithm(session)
        self.algorithm.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        # The style's own delegate would ignore the height that the style sheet gives a row.
        self.algorithm.setItemDelegate(QStyledItemDelegate(self.algorithm))
        self._symbol = label()
        self.slider = StrengthSlider(session)
        self.value = MenuButton("Value", "Choose a round value", self._fill_values)
        self._strength = holder(row(self._symbol, self.slider, self.value, spacing=8))
        self._strength.setContentsMargins(8, 0, 0, 0)
        for control in (self.algorithm, self._strength):
            lockable(session, control, Lockable.MODEL)
        self.setLayout(row(self.compared, self.algorithm, self._strength))

    def refresh(self, strip_width: int) -> None:
        grown = theme.current().grown
        shortest, longest = map(grown, _SLIDER_WIDTHS)
        self.compared.setFixedWidth(grown(64))
        self.slider.setFixedSize(
            min(max((strip_width - grown(700)) // 3, shortest), longest), side()
        )
        session, model = self._session, self._session.model
        is_own_line = session.view.selected == OWN_LINE
        self.compared.setVisible(session.comparing)
        models = len(session.experiment.models)
        total = max(len(session.frame.fits) if session.frame else 0, models + is_own_line)
        self.compared.setText(f"{total if is_own_line else session.view.selected + 1}/{total}")
        self.algorithm.refresh()
        self.algorithm.updateGeometry()
        self._strength.setVisible(model.strength is not None and not is_own_line)
        if model.strength is not None and model.spec.strength:
            self._symbol.setText(model.spec.strength_symbol)
            self.slider.show_value(model.spec.strength, model.strength)
            self.value.setText(text := typed(model.strength))
            self.value.setAccessibleName(f"Value of {model.spec.strength}: {text}")
            needed = round(theme.current().width(text, theme.BODY)) + 16
            self.value.setFixedWidth(max(grown(_VALUE_WIDTH), needed))
        for layout in (self._strength.layout(), self.layout()):
            assert layout
            layout.activate()  # The strip asks for the size at once.

    def _fill_values(self, menu: QMenu) -> None:
        for value in _ROUND_VALUES:
            here = value == self._session.model.strength
            add_entry(menu, self._session, typed(value), partial(self._set_strength, value), here)

    def _set_strength(self, value: float) -> None:
        self._session.commit_model(self._session.model.with_strength(value))

    def _fill_fits(self, menu: QMenu) -> None:
        session, frame = self._session, self._session.frame
        for fit in frame.fits if frame else ():
            assert frame
            text = f"{figures.title(fit)}: {headline.headline(frame, fit)}"
            select = partial(session.look, selected=fit.index)
            add_entry(menu, session, text, select, fit is frame.selected)
