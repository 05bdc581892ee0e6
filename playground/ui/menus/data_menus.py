"""The menus whose entries come from the data: data sets, classes and features."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from playground.core.data.dataset import MY_POINTS, PASTED, Dataset
from playground.core.words import counted
from playground.files.builtin import BUILT_IN
from playground.session import edits
from playground.session.document import OpenScene
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.menu_entries import add_entry
from playground.ui.dialogs.axis_range import ask_for_range


def fill_data(menu: QMenu, session: Session) -> None:
    shown = session.on_screen
    listed = [*[shown] * shown.is_own, *session.waiting]
    mine = [each for each in listed if each.scene.experiment.dataset.name == MY_POINTS]
    if not mine:
        blank = partial(edits.show_dataset, session, Dataset.blank())
        add_entry(menu, session, MY_POINTS, blank, False)
    for each in [*mine, *(other for other in listed if other not in mine)]:
        text = MY_POINTS if mine == [each] else _scene_name(each)
        add_entry(menu, session, text, partial(edits.show_waiting, session, each), each is shown)
    if waiting := [each for each in session.waiting if not each.is_untouched_start]:
        discard = menu.addMenu("Discard")
        for each in waiting:
            add_entry(discard, session, _scene_name(each), partial(session.discard, [each]))
        if len(waiting) > 1:
            discard.addSeparator()
            add_entry(discard, session, "All of These", partial(session.discard, waiting))
    for generated in (False, True):
        menu.addSeparator()
        for entry in BUILT_IN.values():
            if generated != bool(entry.credit):
                choose = partial(edits.show_built_in, session, entry.id)
                here = session.experiment.dataset.name == entry.title and not shown.is_own
                add_entry(menu, session, entry.title, choose, here)


def fill_axis(menu: QMenu, session: Session, axis: int) -> None:
    columns, features = session.experiment.usual_features, session.experiment.features.columns
    if session.experiment.axes[axis : axis + 1] == (session.experiment.dataset.label,):
        _add_range(menu, session, axis)
        return
    _add_columns(menu, session, axis)
    _add_range(menu, session, axis)
    spare = len(features) < len(columns)
    if axis < len(features) < 3 and spare:
        menu.addSeparator()
        title = "Add a Second Feature" if len(features) == 1 else "Add a Third Feature"
        _add_columns(menu.addMenu(title), session, len(features))
    if axis < len(features) > 1:
        menu.addSeparator()
        rest = features[:axis] + features[axis + 1 :]
        add_entry(menu, session, "Drop This Feature", partial(edits.choose_features, session, rest))


def pop_up_axis(parent: QWidget, session: Session, axis: int, position: QPoint) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_axis(menu, session, axis)
    menu.popup(position)


def fill_axes(menu: QMenu, session: Session) -> None:
    for axis, title in enumerate(("First", "Second", "Third")[: len(session.experiment.axes)]):
        fill_axis(menu.addMenu(f"{title} Axis"), session, axis)


def fill_class(menu: QMenu, session: Session, label: int, parent: QWidget) -> None:
    dataset = session.experiment.dataset
    if label >= len(dataset.target.classes):
        return
    hidden = dataset.target.classes[label].hidden
    change = partial(edits.change_points, session)
    add_entry(menu, session, "Rename…", partial(_ask_for_name, session, label, parent))
    add_entry(
        menu,
        session,
        "Show" if hidden else "Hide",
        lambda: change(session.experiment.dataset.hide_class(label, not hidden)),
    )
    add_entry(
        menu, session, "Remove", lambda: change(session.experiment.dataset.remove_class(label))
    )


def _scene_name(listed: OpenScene) -> str:
    dataset, document = listed.scene.experiment.dataset, listed.document
    name = short(document.title or dataset.name, 40)
    if document.path:
        name += f" in {short(document.path.name, 40)}"
    edited = ", edited" if listed.unsaved and name not in (MY_POINTS, PASTED) else ""
    return f"{name}{edited} ({counted(len(dataset), 'point')})"


def _add_range(menu: QMenu, session: Session, axis: int) -> None:
    if axis < len(session.experiment.axes) and isinstance(window := session.parent(), QWidget):
        menu.addSeparator()
        add_entry(menu, session, "Range…", partial(ask_for_range, window, session, axis))


def _add_columns(menu: QMenu, session: Session, axis: int) -> None:
    features = session.experiment.features.columns
    for column in sorted({*session.experiment.usual_features, *features}):
        name = session.experiment.dataset.table.names[column]
        if axis < len(features) or column not in features:
            choose = partial(edits.put_on_axis, session, axis, column)
            add_entry(
                menu, session, short(name, 60), choose, features[axis : axis + 1] == (column,)
            )


def _ask_for_name(session: Session, label: int, parent: QWidget) -> None:
    def rename() -> None:
        dataset = session.experiment.dataset
        if dataset.target.classes[label : label + 1] == (old,):
            renamed = dataset.rename_class(label, dialog.textValue())
            edits.change_points(session, replace(renamed, edited=True))

    old = session.experiment.dataset.target.classes[label]
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Rename Class")
    dialog.setLabelText("Name")
    dialog.setTextValue(old.name)
    dialog.accepted.connect(session.guarded(rename))
    dialog.open()
