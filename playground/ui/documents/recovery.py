"""Offers back the work of windows that were closed or killed without saving."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from playground.files.autosave import AutosaveFolder, remove_autosave
from playground.files.saved import SavedFile, load_file
from playground.session.document import Document, unsaved_scenes
from playground.session.session import Session
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.dialogs.opening import Opening
from playground.ui.documents.autosave_file import AutosaveFile, left_behind, remove_stale_locks
from playground.ui.documents.unsaved_work import UnsavedWork

_MENU = "File > Recover Unsaved Work"


class Recovery:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        notice: Notice,
        work: UnsavedWork,
        opening: Opening,
        folder: AutosaveFolder,
    ) -> None:
        self._window, self._session, self._notice = window, session, notice
        self._work, self._opening, self._folder = work, opening, folder
        # A restored file stays until the window closes, since an undo may yet take its work away.
        self._restored: dict[Path, tuple[AutosaveFile, list[Document]]] = {}
        self._to_offer: list[AutosaveFile] = []

    def offer(self) -> None:
        remove_stale_locks(self._folder)
        self._to_offer = [file for file in left_behind(self._folder) if not file.was_offered]
        for file in self._to_offer:
            file.mark_offered()
        self._offer_next("Unsaved work was kept")

    def available(self) -> list[AutosaveFile]:
        undone = [
            file for file, documents in self._restored.values() if not self._all_held(documents)
        ]
        return undone + left_behind(self._folder)

    def fill(self, menu: QMenu) -> None:
        files = self.available()
        if not files:
            menu.addAction("No unsaved work").setEnabled(False)
            return
        discard = QMenu("Discard", menu)
        for file in files:
            text = file.description()
            add_entry(menu, self._session, text, partial(self.restore, file))
            add_entry(discard, self._session, text, partial(self._ask_to_discard, [file]))
        if len(files) > 1:
            discard.addSeparator()
            add_entry(discard, self._session, "All", partial(self._ask_to_discard, files))
        menu.addSeparator()
        menu.addMenu(discard)

    def restore(self, file: AutosaveFile) -> None:
        shown = partial(self._show, file)
        self._opening.replace(load_file(file.path), shown, self._session.report, "Restoring…")

    def discard(self, files: list[AutosaveFile]) -> None:
        for file in files:
            if file.claim():
                try:
                    remove_autosave(file.path)
                except OSError as error:
                    self._session.report(error)
                file.release()
                self._restored.pop(file.path, None)

    def shut_down(self, autosaved: bool) -> None:
        """`autosaved` says that the window's own autosave file has taken over."""
        for file, documents in self._restored.values():
            if autosaved and self._all_held(documents):
                with suppress(OSError):
                    remove_autosave(file.path)
            file.release()
        self._restored.clear()

    def _all_held(self, documents: list[Document]) -> bool:
        return all(map(self._work.holds, documents))

    def _offer_next(self, lead: str) -> None:
        if self._to_offer:
            file, others = self._to_offer[0], len(self._to_offer) - 1
            more = f" {_MENU} has {others} more." if others else ""
            restore = partial(self.restore, file)
            self._notice.say(f"{lead}: {file.description()}.{more}", "Restore", restore)

    def _show(self, file: AutosaveFile, work: SavedFile) -> None:
        first, *others = scenes = unsaved_scenes(work.scenes)
        self._notice.hide()
        self._session.load(first.scene, document=first.document, waiting=others[::-1])
        # If another window restored it first, the file is that window's to remove.
        # If a table could not be read, the file stays for another try.
        if not work.unread and file.claim():
            file.mark_offered()
            self._restored[file.path] = file, [each.document for each in scenes]
        self._to_offer = [other for other in self._to_offer if other.path != file.path]
        if notes := (*work.unread, *work.notes):
            self._notice.say(" ".join(notes), lasting=True)
            return
        if others:
            self._notice.say("Restored. Your other work is in the data menu.")
        self._offer_next("Restored. Another window left")

    def _ask_to_discard(self, files: list[AutosaveFile]) -> None:
        from playground.ui.dialogs.file_dialogs import confirm

        what = files[0].description() if len(files) == 1 else f"all {len(files)} of them"
        question = f"Discard unsaved work for good: {what}?"
        confirm(self._window, question, "Discard", partial(self.discard, files))
