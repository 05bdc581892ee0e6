"""The menus whose entries come from the data: data sets, and the columns on the axes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.data.dataset import MY_POINTS, PASTED, Dataset
from playground.core.data.target import TargetKind
from playground.core.locks import DATA, Lockable
from playground.core.words import counted
from playground.files.builtin import BUILT_IN
from playground.session import edits
from playground.session.column_choices import labels_of, lifts_for
from playground.session.document import OpenScene
from playground.session.session import Session
from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.menu_entries import add_entry
from playground.ui.dialogs.axis_range import ask_for_range

_NAME_WIDTH = 320
_FEW = 20


def menu_name(name: str, among: tuple[str, ...]) -> str:
    return shortened(name, among, _NAME_WIDTH, theme.current().width)


def fill_data(menu: QMenu, session: Session, open_file: Callable[[], object]) -> None:
    add_entry(menu, session, "Open…", open_file)
    menu.addSeparator()
    shown = session.on_screen
    listed = [*[shown] * shown.is_own, *session.waiting]
    mine = [each for each in listed if each.scene.experiment.dataset.name == MY_POINTS]
    if not mine:
        blank = partial(edits.show_dataset, session, Dataset.blank())
        add_entry(menu, session, MY_POINTS, blank, False, DATA)
    for each in [*mine, *(other for other in listed if other not in mine)]:
        text = MY_POINTS if mine == [each] else _scene_name(each, session)
        add_entry(menu, session, text, partial(edits.show_waiting, session, each), each is shown)
    if waiting := [each for each in session.waiting if not each.is_untouched_start]:
        discard = menu.addMenu("Discard")
        for each in waiting:
            add_entry(
                discard, session, _scene_name(each, session), partial(session.discard, [each])
            )
        if len(waiting) > 1:
            discard.addSeparator()
            add_entry(discard, session, "All of These", partial(session.discard, waiting))
    for generated in (False, True):
        menu.addSeparator()
        for entry in BUILT_IN.values():
            if generated != bool(entry.credit):
                choose = partial(edits.show_built_in, session, entry.id)
                here = session.experiment.dataset.name == entry.title and not shown.is_own
                add_entry(menu, session, entry.title, choose, here, DATA)


def fill_axis(menu: QMenu, session: Session, axis: int) -> None:
    experiment = session.experiment
    if experiment.axes[axis : axis + 1] == (experiment.dataset.label,):
        _add_numbers_to_predict(menu, session)
        _add_range(menu, session, axis)
    else:
        _add_features(menu, session, axis)


def _add_numbers_to_predict(menu: QMenu, session: Session) -> None:
    dataset = session.experiment.dataset
    for column in labels_of(dataset, TargetKind.NUMBER):
        name = menu_name(dataset.table.names[column], dataset.table.names)
        choose = partial(edits.choose_label, session, column, TargetKind.NUMBER)
        add_entry(menu, session, name, choose, column == dataset.label, DATA)


def _add_features(menu: QMenu, session: Session, axis: int) -> None:
    columns, features = session.experiment.usual_features, session.experiment.features.columns
    # Behind a long list, nobody would find the other entries.
    _add_columns(menu.addMenu("Column") if len(columns) > _FEW else menu, session, axis)
    _add_range(menu, session, axis)
    spare = len(features) < len(columns)
    if axis < len(features) < 3 and spare:
        menu.addSeparator()
        title = "Add a Second Feature" if len(features) == 1 else "Add a Third Feature"
        _add_columns(menu.addMenu(title), session, len(features))
    if axis < len(features) > 1:
        menu.addSeparator()
        rest = features[:axis] + features[axis + 1 :]
        drop = partial(edits.choose_features, session, rest)
        add_entry(menu, session, "Drop This Feature", drop, needs=(Lockable.MODEL,))


def pop_up_axis(parent: QWidget, session: Session, axis: int, position: QPoint) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_axis(menu, session, axis)
    menu.popup(position)


def fill_axes(menu: QMenu, session: Session) -> None:
    for axis, title in enumerate(("First", "Second", "Third")[: len(session.experiment.axes)]):
        fill_axis(menu.addMenu(f"{title} Axis"), session, axis)


def fill_lifts(menu: QMenu, session: Session) -> None:
    for lift, title in lifts_for(session.experiment).items():
        chosen = lift == session.experiment.features.lift
        choose = partial(edits.choose_lift, session, lift)
        add_entry(menu, session, title, choose, chosen, (Lockable.MODEL,))


def _title(listed: OpenScene) -> str:
    return listed.document.title or listed.scene.experiment.dataset.name


def _scene_name(listed: OpenScene, session: Session) -> str:
    dataset, document = listed.scene.experiment.dataset, listed.document
    name = menu_name(_title(listed), tuple(map(_title, session.open_scenes)))
    if document.path:
        paths = (each.document.path for each in session.open_scenes)
        name += f" in {menu_name(document.path.name, tuple(path.name for path in paths if path))}"
    edited = ", edited" if listed.unsaved and name not in (MY_POINTS, PASTED) else ""
    return f"{name}{edited} ({counted(len(dataset), 'point')})"


def _add_range(menu: QMenu, session: Session, axis: int) -> None:
    if axis < len(session.experiment.axes) and isinstance(window := session.parent(), QWidget):
        menu.addSeparator()
        add_entry(menu, session, "Range…", partial(ask_for_range, window, session, axis))


def _add_columns(menu: QMenu, session: Session, axis: int) -> None:
    features, names = session.experiment.features.columns, session.experiment.dataset.table.names
    for column in sorted({*session.experiment.usual_features, *features}):
        if axis < len(features) or column not in features:
            choose = partial(edits.put_on_axis, session, axis, column)
            add_entry(
                menu,
                session,
                menu_name(names[column], names),
                choose,
                features[axis : axis + 1] == (column,),
                (Lockable.MODEL,),
            )
