"""The sentence that opens the sidebar: "Predict default ▾ from 2 of 3 columns ▾"."""

from PySide6.QtWidgets import QWidget

from playground.core.locks import DATA, Lockable
from playground.session.session import Session
from playground.session.text import choices
from playground.session.text.formatting import without_unit
from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.controls import label, row
from playground.ui.base.locking import lockable
from playground.ui.base.popover import DropButton, Popover
from playground.ui.sidebar.features import FeatureSection
from playground.ui.sidebar.labels import LabelList

_ROOM = 184  # For both names, as they measure in small plain type.


def _fitted(name: str, among: tuple[str, ...], room: float) -> str:
    """A unit goes before any letter does, unless it is all that tells two columns apart."""
    width = theme.current().width
    if width(name) > room:
        bare = tuple(map(without_unit, among))
        if bare.count(without_unit(name)) == 1:
            name, among = without_unit(name), bare
    return shortened(name, among, room, width)


class Sentence(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.label = DropButton(
            "Predict", "Choose the column to predict: its classes, or its number", "strong"
        )
        self.columns = DropButton(
            "From", "Choose the columns to train on, and add curved features", "strong"
        )
        self.labels: LabelList = LabelList(session, lambda: self.label_popover.dismiss())
        self.features = FeatureSection(session)
        self.label_popover = Popover(self.label, self.labels, self.labels.begin)
        self.columns_popover = Popover(self.columns, self.features, self.features.begin)
        lockable(session, self.label, *DATA)
        lockable(session, self.columns, Lockable.MODEL)
        predict, using = label("Predict", "quiet"), label("from", "quiet")
        self.setLayout(row(predict, self.label, using, self.columns, None, spacing=2))
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        experiment, colors = self._session.experiment, theme.current()
        name, names = experiment.dataset.target.name, experiment.dataset.table.names
        whole, room = choices.features(experiment), colors.px(_ROOM)
        # A count of columns stays whole. Two long names share the room.
        can_shrink = len(experiment.features.columns) == 1
        taken = min(colors.width(whole), room / 2 if can_shrink else room * 0.7)
        predicted = _fitted(name, names, room - taken)
        rest = room - colors.width(predicted + choices.features(experiment, lambda _: ""))
        self.label.show_words(predicted, name)
        self.columns.show_words(
            choices.features(experiment, lambda one: _fitted(one, names, rest)),
            whole,
        )
