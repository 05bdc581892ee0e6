"""The menu of one class."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from playground.core.locks import Lockable
from playground.session import class_edits, edits
from playground.session.session import Session
from playground.session.text.typed_numbers import parse_number, typed
from playground.ui.base.menu_entries import add_entry

_CLASSES = (Lockable.POINTS,)  # Where labels may change, the classes themselves still may not.


def fill_class(menu: QMenu, session: Session, label: int, parent: QWidget) -> None:
    classes = session.experiment.dataset.target.classes
    if label >= len(classes):
        return
    own, ask = classes[label], partial(_ask, session, label, parent)

    def toggle_hidden() -> None:
        edits.change_points(session, session.experiment.dataset.hide_class(label, not own.hidden))

    def weigh(text: str) -> None:
        class_edits.weigh(session, own.name, parse_number(text))

    rename = partial(class_edits.rename, session, label)
    add_entry(
        menu,
        session,
        "Rename…",
        partial(ask, "Rename Class", "Name", own.name, rename),
        needs=_CLASSES,
    )
    if label in (pair := class_edits.two_classes(session)):
        choose = partial(class_edits.make_positive, session, label)
        add_entry(
            menu, session, "Positive Class", choose, label == pair[1], (*_CLASSES, Lockable.MODEL)
        )
    if "class_weight" in session.model.active_settings:
        weight = typed(class_edits.typed_class_weights(session.model).get(own.name, 1))
        prompt = "Each of its points counts this many times"
        choose = partial(ask, "Weigh Class", prompt, weight, weigh)
        add_entry(menu, session, "Weight…", choose, needs=(Lockable.MODEL,))
    add_entry(menu, session, "Show" if own.hidden else "Hide", toggle_hidden, needs=_CLASSES)
    add_entry(menu, session, "Remove", partial(class_edits.remove, session, label), needs=_CLASSES)


def _ask(
    session: Session,
    label: int,
    parent: QWidget,
    title: str,
    prompt: str,
    text: str,
    answered: Callable[[str], object],
) -> None:
    def accept() -> None:
        if session.experiment.dataset.target.classes[label : label + 1] == (about,):
            answered(dialog.textValue())

    about = session.experiment.dataset.target.classes[label]
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(text)
    dialog.accepted.connect(session.guarded(accept))
    dialog.open()
