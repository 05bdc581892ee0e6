"""Type a point, and see what the model says of it and why."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QLineEdit, QScrollArea, QSizePolicy

from playground.core.arrays import Floats
from playground.core.data.encodings import Encoding
from playground.core.limits import BadInput
from playground.session import edits
from playground.session.cell_edits import with_cell
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import figures
from playground.session.text.names import distinct_names
from playground.session.text.typed_numbers import typed
from playground.session.text.typed_point import Answer, typed_values, usual_values
from playground.ui.base import theme
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import Button, Choice, Line, described, holder, label, row, tooltip
from playground.ui.points.pane import Pane
from playground.ui.points.sum_table import SumTable

_TITLE = "Predict a point"
_MOST_FIELDS_IN_SIGHT = 4.5  # Half a field shows that there are more.
_NAME_LENGTH = 20

Field = QLineEdit | Choice


class PointForm(Pane):
    def __init__(self, session: Session, kept: Callable[[], object]) -> None:
        super().__init__(_TITLE)
        self._session, self._kept = session, kept
        self.fields: dict[int, Field] = {}  # By column.
        self._built_for: object = None
        self._data: object = None
        self._given: dict[int, str] = {}  # What the user chose. It outlasts a change of features.
        self._values: Floats | str = ""  # The fields as read, or why they cannot be.
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._marker = QLabel()
        self.headline, self.detail = Line("title"), label(look="reading", wrap=True)
        self.sum = SumTable()
        self.keep_button = Button(
            "Keep as a “?” Point",
            "Add it to the data as a row without a label",
            session.guarded(self.keep),
        )
        answer = row(self._marker, self.headline)
        answer.setStretchFactor(self.headline, 1)
        layout = self.fill(
            self._scroller, answer, self.detail, self.sum, row(self.keep_button, None)
        )
        layout.setStretchFactor(self.sum, 1)
        session.framed.connect(self._follow)

    def show_values(self, values: Mapping[int, float]) -> None:
        """By column, as `Table.values` gives them. The first other field gets the keyboard."""
        if frame := self._session.frame:
            features = frame.problem.features
            for j, encoding in zip(features.columns, features.encodings, strict=True):
                if j in values:
                    self._given[j] = _text_of(encoding, values[j])
                    _set_text(self.fields[j], self._given[j])
            self._read()
        others = (field for j, field in self.fields.items() if j not in values)
        first = next(others, self.keep_button)
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def keep(self) -> None:
        experiment, frame = self._session.experiment, self._session.frame
        if not frame or frame.experiment.selection != experiment.selection:
            raise BadInput("The points have just changed. Try again in a moment.")
        if not isinstance(self._values, str):
            grown = experiment.dataset.add(self._values, experiment.features.columns)
            for j, sentence in self._sentences(frame).items():
                grown = with_cell(grown, len(grown) - 1, j, sentence)
            edits.change_points(self._session, grown)
            self._kept()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        frame = self._session.frame
        if self.isHidden() or not frame:
            return
        dataset, features = frame.experiment.dataset, frame.problem.features
        if (data := (dataset.name, dataset.table.names)) != self._data:
            self._data, self._given = data, {}
        kinds = [(type(e), e.levels, e.fill is None) for e in features.encodings]
        if (wanted := (data, features.columns, kinds)) != self._built_for:
            self._built_for = wanted
            self._build(frame)
            self._read()
        else:
            self._answer(frame)

    def _build(self, frame: Frame) -> None:
        features, layout = frame.problem.features, QFormLayout()
        layout.setContentsMargins(0, 0, 2, 0)
        layout.setVerticalSpacing(4)
        names = distinct_names([e.column for e in features.encodings], _NAME_LENGTH)
        had_focus = any(field.hasFocus() for field in self.fields.values())
        self.fields = {}
        for j, encoding, name, usual in zip(
            features.columns, features.encodings, names, usual_values(frame.problem), strict=True
        ):
            self.fields[j] = field = self._field(j, encoding)
            _set_text(
                field, frame.view.sentence if encoding.is_sparse else _text_of(encoding, usual)
            )
            if j in self._given:
                _set_text(field, self._given[j])
            caption = label(name)
            caption.setToolTip(tooltip(encoding.column))
            layout.addRow(caption, field)
        if had_focus:
            self.window().setFocus()
        self._scroller.setWidget(body := holder(layout))
        for see_through in (body, self._scroller.viewport()):
            see_through.setAutoFillBackground(False)
        for before, after in pairwise([self.close_button, *self.fields.values(), self.sum]):
            self.setTabOrder(before, after)
        height = body.sizeHint().height() + 4
        self._scroller.setFixedHeight(
            round(height * min(1, _MOST_FIELDS_IN_SIGHT / len(self.fields))) - 4
        )

    def _field(self, j: int, encoding: Encoding) -> Field:
        def edited(text: str) -> None:
            self._given[j] = text
            self._read()

        field: Field
        if encoding.levels:
            field = Choice(encoding.column, f"The point's {encoding.column}", edited)
            field.show_value("", {level: level for level in encoding.levels})
        else:
            field = described(QLineEdit(), encoding.column, f"The point's {encoding.column}")
            field.textEdited.connect(edited)
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return field

    def _read(self) -> None:
        frame = self._session.frame
        assert frame
        texts = [
            field.currentText() if isinstance(field, Choice) else field.text()
            for field in self.fields.values()
        ]
        try:
            self._values = typed_values(frame.problem.features, texts)
        except BadInput as error:
            self._values = str(error)
        self._answer(frame)

    def _sentences(self, frame: Frame) -> dict[int, str]:
        """By column."""
        encodings = frame.problem.features.encodings
        return {
            j: field.text()
            for (j, field), encoding in zip(self.fields.items(), encodings, strict=True)
            if encoding.is_sparse and isinstance(field, QLineEdit)
        }

    def _answer(self, frame: Frame) -> None:
        answer, message, fit = None, "", frame.selected
        if isinstance(self._values, str):
            message = self._values
        elif fit.weights is None:
            message = frame.refusal or "There is no model to ask at this step."
        else:
            try:
                answer = Answer(fit, self._values, [*self._sentences(frame).values()])
            except BadInput as error:
                message = str(error)
        self.title.setText(figures.title(fit, brief=True) if frame.comparing else _TITLE)
        self.headline.setText(answer.headline if answer else "No prediction")
        self.detail.setText(answer.detail if answer else message)
        self.detail.setVisible(bool(self.detail.text()))
        point_class = answer.point_class if answer else None
        self._marker.setVisible(point_class is not None)
        if point_class:
            self._marker.setPixmap(marker_icon(point_class.style).pixmap(theme.current().px(18)))
        self.sum.show_answer(answer)
        self.keep_button.setEnabled(not isinstance(self._values, str))


def _text_of(encoding: Encoding, value: float) -> str:
    if encoding.levels:
        return encoding.levels[min(max(round(value), 0), len(encoding.levels) - 1)]
    return typed(value)


def _set_text(field: Field, text: str) -> None:
    if isinstance(field, Choice):
        field.setCurrentText(text)
    else:
        field.setText(text)
