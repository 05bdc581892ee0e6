"""Brings in the rows of another table, to test on."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.locks import DATA
from playground.core.words import counted
from playground.session.session import Session
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles
from playground.ui.dialogs.opening import Opening
from playground.ui.documents.opener import TABLE_FILTERS

if TYPE_CHECKING:
    from playground.files.tables import MoreRows


class HeldOutFile:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        opening: Opening,
        notice: Notice,
        recent: RecentFiles,
    ) -> None:
        self._window, self._session, self._opening = window, session, opening
        self._notice, self._recent = notice, recent

    def choose(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        self._session.locks.require(*DATA)
        ask_to_open(self._window, "Test On", TABLE_FILTERS, self._recent.folder(), self.read)

    def read(self, path: Path) -> None:
        from playground.files.tables import NO_CHOICES, read_more_rows

        experiment, source = self._session.experiment, self._session.document.table
        dataset, choices = experiment.dataset, source.choices if source else NO_CHOICES
        task = read_more_rows(path, dataset, experiment.features.columns, "test", choices)
        done = self._session.guarded(partial(self._take, path, dataset))
        self._opening.replace(task, done, partial(self._refuse, path), f"Reading {path.name}…")

    def _take(self, path: Path, before: Dataset, more: MoreRows) -> None:
        experiment = self._session.experiment
        if experiment.dataset is not before:
            raise BadInput(f"The points changed while {path.name} was read. Choose it again.")
        tested = replace(experiment, dataset=more.dataset, test_share=0.0, test_where=more.held_out)
        self._session.commit(tested)
        said = f"Added {counted(len(more.rows), 'test row')} from {path.name}."
        self._notice.say(" ".join([said, *more.notes]), lasting=bool(more.notes))

    def _refuse(self, path: Path, error: Exception) -> None:
        if isinstance(error, BadInput) and path.name not in str(error):
            error = BadInput(f"{path.name}: {error}")
        self._session.report(error)
