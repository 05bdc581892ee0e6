"""The menu of what to test on: nothing, a share, the rows with a value, or another file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from playground.core.data.held_out import HeldOutWhere
from playground.core.locks import DATA, Lockable
from playground.core.words import counted
from playground.session import held_out_edits
from playground.session.column_choices import has_test_file, marks_of, values_of
from playground.session.session import Session
from playground.session.text import choices
from playground.ui.base.controls import literal
from playground.ui.base.menu_entries import add_entry, refilled
from playground.ui.menus.data_menus import menu_name

_SHARES = (0.1, 0.2, 0.3, 0.4, 0.5)
_POINTS = (Lockable.POINTS,)


def fill_held_out(menu: QMenu, session: Session, choose_file: Callable[[], object]) -> None:
    experiment = session.experiment
    share, where, dataset = experiment.test_share, experiment.test_where, experiment.dataset
    hold_out = partial(held_out_edits.hold_out_share, session)
    add_entry(menu, session, "Nothing", partial(hold_out, 0.0), not (share or where), _POINTS)
    menu.addSeparator()
    whole = "Each Class" if dataset.target.classes else "the Points"
    for each in sorted({*_SHARES, share} - {0}):
        text = f"{choices.share_text(each)} of {whole}"
        add_entry(menu, session, text, partial(hold_out, each), each == share, _POINTS)
    menu.addSeparator()
    if marks := marks_of(dataset):
        columns = menu.addMenu("The Rows Where")
        _check(columns, where is not None and where.column in marks)
        for j in marks:
            name = literal(menu_name(dataset.table.names[j], dataset.table.names))
            values = refilled(columns.addMenu(name), partial(_fill_values, session, j))
            _check(values, where is not None and where.column == j)
    add_entry(menu, session, "Another File…", choose_file, has_test_file(dataset), DATA)


def _check(submenu: QMenu, checked: bool) -> None:
    submenu.menuAction().setCheckable(checked)
    submenu.menuAction().setChecked(checked)


def _fill_values(session: Session, column: int, menu: QMenu) -> None:
    experiment = session.experiment
    counts = values_of(held_out_edits.own_rows(experiment.dataset).table[column])
    texts = tuple(map(choices.value_text, counts))
    for text, (value, count) in zip(texts, counts.items(), strict=True):
        where = HeldOutWhere(column, value)
        entry = f"= {menu_name(text, texts)} ({counted(count, 'row')})"
        choose = partial(held_out_edits.hold_out_where, session, where)
        needs = DATA if column in experiment.features.columns else _POINTS
        add_entry(menu, session, entry, choose, where == experiment.test_where, needs)
