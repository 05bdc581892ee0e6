"""The penalties by name, and as a menu for when the sidebar is put away."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from playground.core.data.target import TargetKind
from playground.session.session import Session
from playground.ui.base.menu_entries import add_entry

PENALTIES = {  # The name and the tooltip.
    "l2": ("L2", "Keep all the weights small"),
    "l1": ("L1", "Push some weights to exactly zero"),
    "none": ("None", "Let the weights be as large as they like"),
}
_METHODS = {TargetKind.CLASSES: {}, TargetKind.NUMBER: {"l2": "Ridge", "l1": "Lasso"}}


def penalty_name(penalty: str, kind: TargetKind) -> str:
    name, method = PENALTIES[penalty][0], _METHODS[kind].get(penalty)
    return f"{method} ({name})" if method else name


def fill_penalties(menu: QMenu, session: Session) -> None:
    model, kind = session.model, session.experiment.dataset.target.kind
    for penalty in model.spec.penalties:
        choose = partial(session.commit_model, replace(model, penalty=penalty))
        entry = add_entry(
            menu, session, penalty_name(penalty, kind), choose, penalty == model.penalty
        )
        entry.setEnabled(not session.locks.model)
