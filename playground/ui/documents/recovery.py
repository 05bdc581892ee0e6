"""Offers back the work of windows that were closed or killed without saving."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from playground.files.saved import SavedFile, load_file
from playground.session.document import Document, unsaved_scenes
from playground.session.session import Session
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.dialogs.chores import Chores
from playground.ui.documents.ledger import Ledger
from playground.ui.documents.slots import Slot, left_behind, sweep

_MENU = "File > Recover Unsaved Work"


class Recovery:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        notice: Notice,
        ledger: Ledger,
        opening: Chores,
        folder: Path,
    ) -> None:
        self._window, self._session, self._notice = window, session, notice
        self._ledger, self._opening, self._folder = ledger, opening, folder
        # A restored file stays until the window closes, since an undo may yet take its work away.
        self._restored: dict[Path, tuple[Slot, list[Document]]] = {}
        self._to_offer: list[Slot] = []

    def offer(self) -> None:
        sweep(self._folder)
        self._to_offer = [slot for slot in left_behind(self._folder) if not slot.was_offered]
        for slot in self._to_offer:
            slot.mark_offered()
        self._offer_next("Unsaved work was kept")

    def available(self) -> list[Slot]:
        undone = [slot for slot, documents in self._restored.values() if not self._lives(documents)]
        return undone + left_behind(self._folder)

    def fill(self, menu: QMenu) -> None:
        slots = self.available()
        if not slots:
            menu.addAction("No unsaved work").setEnabled(False)
            return
        discard = QMenu("Discard", menu)
        for slot in slots:
            text = slot.description()
            add_entry(menu, self._session, text, partial(self.restore, slot))
            add_entry(discard, self._session, text, partial(self._ask_to_discard, [slot]))
        if len(slots) > 1:
            discard.addSeparator()
            add_entry(discard, self._session, "All", partial(self._ask_to_discard, slots))
        menu.addSeparator()
        menu.addMenu(discard)

    def restore(self, slot: Slot) -> None:
        self._opening.cancel()
        self._opening.add("Restoring…", load_file(slot.path), partial(self._show, slot))

    def discard(self, slots: list[Slot]) -> None:
        for slot in slots:
            if slot.claim():
                try:
                    slot.remove()
                except OSError as error:
                    self._session.report(error)
                slot.release()
                self._restored.pop(slot.path, None)

    def shut_down(self, autosaved: bool) -> None:
        """`autosaved` says that the window's own slot has taken over."""
        for slot, documents in self._restored.values():
            if autosaved and self._lives(documents):
                with suppress(OSError):
                    slot.remove()
            slot.release()
        self._restored.clear()

    def _lives(self, documents: list[Document]) -> bool:
        return all(map(self._ledger.holds, documents))

    def _offer_next(self, lead: str) -> None:
        if self._to_offer:
            slot, others = self._to_offer[0], len(self._to_offer) - 1
            more = f" {_MENU} has {others} more." if others else ""
            restore = partial(self.restore, slot)
            self._notice.say(f"{lead}: {slot.description()}.{more}", "Restore", restore)

    def _show(self, slot: Slot, work: SavedFile) -> None:
        first, *others = scenes = unsaved_scenes(work.scenes)
        self._session.load(first.scene, document=first.document, waiting=others[::-1])
        # If another window restored it first, the file is that window's to remove.
        # If a table could not be read, the file stays for another try.
        if not work.unread and slot.claim():
            slot.mark_offered()
            self._restored[slot.path] = slot, [each.document for each in scenes]
        self._notice.hide()
        self._to_offer = [other for other in self._to_offer if other.path != slot.path]
        if remarks := (*work.unread, *work.notes):
            self._notice.say(" ".join(remarks), lasting=True)
            return
        if others:
            self._notice.say("Restored. Your other work is in the data menu.")
        self._offer_next("Restored. Another window left")

    def _ask_to_discard(self, slots: list[Slot]) -> None:
        from playground.ui.dialogs.file_names import confirm

        what = slots[0].description() if len(slots) == 1 else f"all {len(slots)} of them"
        question = f"Discard unsaved work for good: {what}?"
        confirm(self._window, question, "Discard", partial(self.discard, slots))
