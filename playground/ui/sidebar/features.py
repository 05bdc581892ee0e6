"""The choice of what is trained on: the columns, a lift, and filling in missing values."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from playground.core.data.columns import TextColumn
from playground.core.data.ranking import ON_A_PLOT
from playground.session import edits
from playground.session.column_choices import lifts_for
from playground.session.session import Session
from playground.session.text import choices
from playground.ui.base.controls import Button, Choice, Switch, column, holder, label, row
from playground.ui.sidebar.column_list import ColumnList, Entry

_FEW = {1: "Keep one", 2: "Keep two"}


class FeatureSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, guarded = session, session.guarded
        self._shown: object = None
        self._rows: dict[int, int] = {}  # The place of each column in the list.
        self._has_gaps = False
        self.columns = ColumnList("Columns to train on", "Check the columns to train on")
        self.all = Button(
            "All columns",
            "Train on every number and category",
            guarded(partial(self._take, everything=True)),
        )
        self.few = Button(
            "", "Keep as many of the checked columns as the flat plot shows", guarded(self._take)
        )
        self.lift = Choice(
            "Add curved features (lift)",
            "Add features computed from the others, so that the line can bend",
            guarded(partial(edits.choose_lift, session)),
        )
        self.fill = Switch(
            "Fill in missing values",
            "A missing number becomes its training mean, and a missing category a value of its "
            "own. Otherwise the row is left out.",
            guarded(partial(edits.choose_fill, session)),
        )
        self.fill.setProperty("look", "")
        self._lifting = holder(column(label("Add curved features (lift)"), self.lift, spacing=3))
        buttons = row(self.all, self.few, None)
        self.setLayout(column(self.columns, buttons, self._lifting, self.fill, spacing=8))
        session.changed.connect(self._refresh)

    def begin(self) -> None:
        self._shown = None
        self._refresh()
        self.columns.begin()

    def _take(self, everything: bool = False) -> None:
        experiment = self._session.experiment
        chosen = tuple(dict.fromkeys((*experiment.features.columns, *experiment.usual_features)))
        count = None if everything else ON_A_PLOT[experiment.dataset.target.kind]
        edits.choose_features(self._session, chosen[:count])

    def _toggle(self, chosen: int) -> None:
        features = self._session.experiment.features.columns
        rest = tuple(j for j in features if j != chosen)
        edits.choose_features(self._session, rest if chosen in features else (*rest, chosen))

    def _list_columns(self) -> None:
        experiment = self._session.experiment
        entries: list[Entry] = []
        dataset, split = experiment.dataset, experiment.test_where and experiment.test_where.column
        offered = {*experiment.usual_features, *experiment.features.columns}
        self._rows, self._has_gaps = {}, False
        for j, each in enumerate(dataset.table.columns):
            if j != dataset.label:
                usable = j in offered or not (
                    (isinstance(each, TextColumn) and each.fault) or j == split
                )
                toggle = self._session.guarded(partial(self._toggle, j)) if usable else None
                self._rows[j] = len(entries)
                self._has_gaps = self._has_gaps or (usable and not each.known.all())
                entries.append(Entry(each.name, toggle, choices.column_note(experiment, j)))
        self.columns.show_entries(entries, dataset.table.names)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        experiment = self._session.experiment
        features, few = experiment.features, ON_A_PLOT[experiment.dataset.target.kind]
        if (state := (experiment.dataset, experiment.test_where)) != self._shown:
            self._shown = state
            self._list_columns()
        self.columns.show_checked({self._rows[j] for j in features.columns})
        self.few.show_text(_FEW[few])
        self.all.setVisible(
            experiment.column_count > 2 or len(features.columns) < experiment.column_count
        )
        self.few.setVisible(len(features.columns) > few)
        self.lift.show_value(features.lift, lifts_for(experiment))
        self._lifting.setVisible(not experiment.outline.is_sparse)
        self.fill.setChecked(features.fill)
        self.fill.setVisible(self._has_gaps or features.fill)

    def hideEvent(self, event: QHideEvent) -> None:
        self._shown = None  # Undo alone decides how long the points live.
