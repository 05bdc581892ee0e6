"""Brings in a saved file, a lesson or a table: chosen, dropped or pasted."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.locks import DATA
from playground.core.task import Task
from playground.files.disk import Stamp, stamp_of
from playground.files.saved import SavedFile, load_file
from playground.files.source_table import SourceTable, settled_choices
from playground.files.suffixes import HAND_IN, LESSON, SAVED, is_named_hand_in
from playground.session import edits
from playground.session.document import unsaved_scenes
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.dialogs.opening import Opening
from playground.ui.documents.drag_and_drop import DropHandler, files_in

if TYPE_CHECKING:
    from playground.files.tables import Choices
    from playground.ui.dialogs.import_preview import ImportPreview
    from playground.ui.dialogs.preview_content import PreviewContent

_TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods *.arff *.tab *.libsvm *.svm"
TABLE_FILTERS = (f"Tables ({_TABLES})",)
_FILTERS = (f"Tables, saved files, lessons and hand-ins ({_TABLES} *{SAVED} *{LESSON} *{HAND_IN})",)


class Opener(QObject):
    loaded = Signal(object, object)  # The scene on screen came from this path, with this Stamp.
    lesson_chosen = Signal(object)  # A path.
    hand_in_chosen = Signal(object)

    def __init__(
        self,
        window: QWidget,
        session: Session,
        opening: Opening,
        notice: Notice,
        recent: RecentFiles,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._notice, self._recent = window, session, notice, recent
        self._opening = opening
        self.preview: ImportPreview | None = None
        DropHandler(window, session.guarded(self._take))

    def choose(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        chosen = self._session.guarded(self.open_file)
        ask_to_open(self._window, "Open", _FILTERS, self._recent.folder(), chosen)

    def open_file(self, path: Path) -> None:
        """A saved file or a lesson opens at once, and a table by way of its preview."""
        path = resolved(path)
        self.stop()
        if path.suffix.lower() == LESSON:
            self.lesson_chosen.emit(path)
        elif is_named_hand_in(path):
            self.hand_in_chosen.emit(path)
        elif path.suffix.lower() == SAVED:
            shown, failed = partial(self._show_saved, path), partial(self._not_opened, path)
            self._opening.replace(_loaded(path), shown, failed, f"Opening {path.name}…")
        else:
            self.preview_table(path)

    def open_text(self, text: str) -> None:
        self._session.locks.require(*DATA)
        self.stop()
        self.preview_table(text)

    def paste(self) -> None:
        content = QGuiApplication.clipboard().mimeData()
        if not (content and self._take(content)):
            raise BadInput("There is no table to paste: copy cells or a file first.")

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

    def stop(self) -> None:
        self._opening.cancel()
        if self.preview:
            self.preview.reject()

    def preview_table(self, source: Path | str, choices: Choices | None = None) -> None:
        from playground.files.tables import NO_CHOICES
        from playground.ui.dialogs.preview_content import read_for_preview

        text = f"Reading {source.name if isinstance(source, Path) else 'the table'}…"
        stamp = stamp_of(source) if isinstance(source, Path) else None
        shown = partial(self._show_preview, source, stamp)
        failed = partial(self._not_opened, source)
        self._opening.replace(read_for_preview(source, choices or NO_CHOICES), shown, failed, text)

    def _show_preview(
        self, source: Path | str, stamp: Stamp | None, content: PreviewContent
    ) -> None:
        from playground.ui.dialogs.import_preview import ImportPreview

        chosen = partial(self._show_table, source, stamp)
        self.preview = ImportPreview(self._window, self._session, source, content, chosen)
        self.preview.finished.connect(self._forget_preview)
        self.preview.open()

    def _forget_preview(self) -> None:
        self.preview = None

    def _show_table(
        self, source: Path | str, stamp: Stamp | None, dataset: Dataset, features: tuple[int, ...]
    ) -> None:
        if isinstance(source, Path):
            assert self.preview and self.preview.content
            content = self.preview.content
            table = SourceTable(source, stamp, settled_choices(content.choices, content.reading))
            edits.show_dataset(self._session, dataset, features, table=table)
            self._recent.add(source)
        else:
            # No file can bring pasted points back, so they count as the user's own.
            edits.show_dataset(self._session, replace(dataset, edited=True), features)

    def _show_saved(self, path: Path, loaded: tuple[SavedFile, Stamp | None]) -> None:
        file, stamp = loaded
        first, *others = unsaved_scenes(file.scenes)
        if not file.unread:  # Or else saving would cost the file what could not be read.
            first.document.path = path
            first.document.same_file = tuple(each.document for each in others)
        self._session.load(first.scene, document=first.document, waiting=others[::-1])
        if first.document.path:
            self.loaded.emit(path, stamp)
        if notes := (*file.unread, *file.notes):
            self._notice.say(" ".join(notes), lasting=True)

    def _not_opened(self, source: Path | str, error: Exception) -> None:
        if isinstance(source, Path):
            if stamp_of(source) is None:
                self._recent.forget(source)
            if isinstance(error, BadInput) and source.name not in str(error):
                error = BadInput(f"{source.name}: {error}")
        self._session.report(error)


def _loaded(path: Path) -> Task[tuple[SavedFile, Stamp | None]]:
    stamp = stamp_of(path)
    return (yield from load_file(path)), stamp
