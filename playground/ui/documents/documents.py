"""The window's file commands and its title."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.atomic import write_failure
from playground.files.saved import load_with_shelf, save_scene
from playground.files.suffixes import LESSON, SAVED
from playground.session import edits
from playground.session.session import Session
from playground.session.wording import short
from playground.ui.dialogs.chores import Chores
from playground.ui.documents.autosaver import Autosaver
from playground.ui.documents.drops import Drops, files_in
from playground.ui.documents.ledger import Document, Ledger, Stamp, stamp_of
from playground.ui.documents.recent import Recent
from playground.ui.documents.recovery import Recovery
from playground.ui.menus import add_entry
from playground.ui.notice import Notice

if TYPE_CHECKING:
    from playground.ui.dialogs.import_preview import ImportPreview
    from playground.ui.dialogs.points_table import PointsTable
    from playground.ui.dialogs.table_reading import Reading

_TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods *.arff *.tab *.libsvm *.svm"
_FILTERS = (f"Tables, saved files and lessons ({_TABLES} *{SAVED} *{LESSON})", "All files (*)")


class Documents(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        notice: Notice,
        settings: QSettings,
        open_lesson: Callable[[Path], object],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._notice = window, session, notice
        self._open_lesson = open_lesson
        self._recent = Recent(settings)
        self._ledger = Ledger(session.history.current)
        self._closed = self._save_failed = self._quitting_anyway = False
        self.opening = Chores(window, session, "open")
        self.saving = Chores(window, session, "save")
        folder = Path(settings.fileName()).parent / "autosave"
        self.autosaver = Autosaver(window, session, self._ledger, folder)
        self.recovery = Recovery(window, session, notice, self._ledger, self.opening, folder)
        self.preview: ImportPreview | None = None
        self.points_table: PointsTable | None = None
        self._drops = Drops(window, session.guarded(self._take))
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def path(self) -> Path | None:
        """The saved file that the scene on screen belongs to."""
        return self._ledger.current.path

    def open(self) -> None:
        from playground.ui.dialogs.file_names import ask_to_open

        ask_to_open(self._window, _FILTERS, self._session.guarded(self.open_file))

    def open_file(self, path: Path) -> None:
        """A saved file or a lesson opens at once, and a table by way of its preview."""
        path = _resolved(path)
        self._stop_opening()
        if path.suffix.lower() == LESSON:
            self._open_lesson(path)
        elif path.suffix.lower() == SAVED:
            shown, failed = partial(self._show_saved, path), partial(self._not_opened, path)
            self.opening.add(f"Opening {path.name}…", _loaded(path), shown, failed)
        else:
            self._read_table(path)

    def open_text(self, text: str) -> None:
        self._stop_opening()
        self._read_table(text)

    def paste(self) -> None:
        content = QGuiApplication.clipboard().mimeData()
        if not (content and self._take(content)):
            raise BadInput("There is no table to paste: copy cells or a file first.")

    def adopt(self, path: Path) -> None:
        """The scene on screen came from this saved file."""
        path = _resolved(path)
        self._belongs_to(path, stamp_of(path))

    def fill_recent(self, menu: QMenu) -> None:
        paths = self._recent.paths()
        for path in paths:
            folder = str(path.parent)
            folder = folder if len(folder) <= 40 else f"…{folder[-39:]}"
            text = f"{short(path.name, 50)} — {folder}"
            add_entry(menu, self._session, text, partial(self.open_file, path))
        if paths:
            menu.addSeparator()
            add_entry(menu, self._session, "Clear This List", self._recent.clear)
        else:
            menu.addAction("No recent files").setEnabled(False)

    def save(self) -> None:
        document = self._ledger.current
        if document.path is None:
            self.save_as()
        elif self.saving.busy or stamp_of(document.path) in (document.stamp, None):
            self.save_to(document.path)
        else:
            from playground.ui.dialogs.file_names import confirm

            question = f"{document.path.name} was changed outside this window. Replace it?"
            confirm(self._window, question, "Replace", partial(self.save_to, document.path))

    def save_as(self) -> None:
        from playground.ui.dialogs.file_names import ask_to_write

        suggestion = self.path or self._session.experiment.dataset.name
        kinds = {SAVED: "Linear Playground file"}
        ask_to_write(self._window, "Save As", kinds, suggestion, self.save_to)

    def save_to(self, path: Path) -> None:
        """Save under exactly this name, replacing any file there."""
        path, scene = _resolved(path), self._session.scene
        self.saving.add(
            f"Saving {path.name}…",
            _stored(scene, path),
            partial(self._saved, self._ledger.current, scene, path),
            partial(self._not_saved, path),
        )

    def edit_points(self) -> None:
        from playground.ui.dialogs.points_table import PointsTable

        if not self.points_table:
            self.points_table = PointsTable(self._session, self._window, self.save)
        self.points_table.show()
        self.points_table.raise_()
        self.points_table.activateWindow()

    def offer_recovery(self) -> None:
        self.recovery.offer()

    def fill_recoverable(self, menu: QMenu) -> None:
        self.recovery.fill(menu)

    def may_close(self) -> bool:
        """Write what is pending. If that fails the window should stay, and the notice says why."""
        if self._closed or self._quitting_anyway:
            return True
        if self.points_table:
            self.points_table.close()
        self._save_failed = False
        self.saving.finish_now()
        if self._save_failed:
            return False
        if self.autosaver.flush():
            return True
        text = "Your work is not saved, and autosave cannot keep it. Use File > Save As."
        self._notice.say(text, "Quit anyway", self._quit_anyway)
        return False

    def shut_down(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            self._stop_opening()
            if self.points_table:
                self.points_table.close()
            self.saving.finish_now()
        finally:
            self.recovery.shut_down(self.autosaver.shut_down())

    def _take(self, content: QMimeData) -> bool:
        if files := files_in(content):
            self.open_file(files[0])
            if len(files) > 1:
                self._notice.say(f"One file at a time: this is {files[0].name}.")
        elif (text := content.text()) and not text.isspace():
            self.open_text(text)
        else:
            return False
        return True

    def _refresh(self) -> None:
        entry = self._session.history.current
        self._ledger.follow(entry)
        name = short(self.path.name if self.path else entry.experiment.dataset.name, 80)
        # Qt puts the modified mark in the place of [*], and reads two of them as plain text.
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] — Linear Playground")
        self._window.setWindowModified(self._ledger.modified)
        self.autosaver.notice_change()

    def _stop_opening(self) -> None:
        self.opening.cancel()
        if self.preview:
            self.preview.reject()

    def _read_table(self, source: Path | str) -> None:
        from playground.ui.dialogs.table_reading import read

        text = f"Reading {source.name if isinstance(source, Path) else 'the table'}…"
        shown, failed = partial(self._show_preview, source), partial(self._not_opened, source)
        self.opening.add(text, read(source), shown, failed)

    def _show_preview(self, source: Path | str, reading: Reading) -> None:
        from playground.ui.dialogs.import_preview import ImportPreview

        chosen = partial(self._show_table, source)
        self.preview = ImportPreview(self._window, self._session, source, reading, chosen)
        self.preview.finished.connect(self._forget_preview)
        self.preview.open()

    def _forget_preview(self) -> None:
        self.preview = None

    def _show_table(self, source: Path | str, dataset: Dataset, features: tuple[int, ...]) -> None:
        if isinstance(source, Path):
            edits.show_dataset(self._session, dataset, features)
            self._recent.add(source)
        else:
            # No file can bring pasted points back, so they count as the user's own.
            dataset = replace(dataset, edited=True)
            edits.show_dataset(self._session, dataset, features)
            self._ledger.unsaved(dataset)
            self._refresh()

    def _show_saved(
        self, path: Path, loaded: tuple[Scene, tuple[Dataset, ...], Stamp | None]
    ) -> None:
        scene, shelf, stamp = loaded
        self._session.load(scene, shelf=shelf)
        self._belongs_to(path, stamp)

    def _belongs_to(self, path: Path, stamp: Stamp | None) -> None:
        self._ledger.opened(self._ledger.current, self._session.scene.experiment, path, stamp)
        self._recent.add(path)
        self._refresh()

    def _not_opened(self, source: Path | str, error: Exception) -> None:
        if isinstance(source, Path):
            if stamp_of(source) is None:
                self._recent.forget(source)
            if isinstance(error, BadInput) and source.name not in str(error):
                error = BadInput(f"{source.name}: {error}")
        self._session.failed.emit(error)

    def _saved(self, document: Document, scene: Scene, path: Path, stamp: Stamp | None) -> None:
        self._ledger.saved(document, scene.experiment, path, stamp)
        self._recent.add(path)
        self._refresh()
        self._notice.say(f"Saved {path.name}.")

    def _not_saved(self, path: Path, error: Exception) -> None:
        self._save_failed = True
        self._session.failed.emit(write_failure(path, error))

    def _quit_anyway(self) -> None:
        self._quitting_anyway = True
        self._window.close()


def _loaded(path: Path) -> Task[tuple[Scene, tuple[Dataset, ...], Stamp | None]]:
    stamp = stamp_of(path)
    scene, shelf = yield from load_with_shelf(path)
    return scene, shelf, stamp


def _stored(scene: Scene, path: Path) -> Task[Stamp | None]:
    yield from save_scene(scene, path)
    return stamp_of(path)


def _resolved(path: Path) -> Path:
    """One name for one file, however it was reached."""
    return Path(os.path.realpath(path.parent), path.name)
