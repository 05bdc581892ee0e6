"""The commands of the Lessons menu."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu, QWidget

from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.files.lessons import built_in_lessons, drafts
from playground.files.lessons.deck import MAX_TITLE, Deck, Page, snapshot
from playground.files.lessons.storage import write_deck
from playground.files.names import quoted
from playground.files.suffixes import LESSON
from playground.session.session import Session
from playground.session.wording import short
from playground.ui.controls import column
from playground.ui.lessons.keeper import Keeper
from playground.ui.lessons.pane import Pane
from playground.ui.lessons.reading import BACK, FORWARD, Opened, Reading
from playground.ui.menus import add_entry
from playground.ui.notice import Notice

if TYPE_CHECKING:
    from playground.ui.lessons.editor import Editor


class Lessons(QWidget):
    def __init__(self, session: Session, notice: Notice, settings: QSettings) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self._quitting = False
        folder = Path(settings.fileName()).parent / "lesson-drafts"
        self._keeper = Keeper(session, folder, self._draft_failed)
        self.reading = Reading(session)
        self.pane = Pane(self.advance, self.go_back, self.reset_page, self.close_lesson)
        self.setLayout(column(self.pane))
        self.setAccessibleName("Lesson")
        self.hide()
        self.reading.changed.connect(self._show_page)
        self.reading.ran_out.connect(lambda: notice.say("That was the last page."))
        session.changed.connect(self._show_move)
        session.framed.connect(self._show_move)

    @property
    def is_open(self) -> bool:
        return self.reading.opened is not None

    def start(self, lesson_id: str) -> None:
        lessons = {lesson.id: lesson for lesson in built_in_lessons()}
        if lesson_id not in lessons:
            known = ", ".join(lessons)
            raise BadInput(f"There is no lesson {quoted(lesson_id)}: choose from {known}.")
        self.reading.stop_waiting()
        self.reading.start(lessons[lesson_id])

    def fill_menu(self, menu: QMenu) -> None:
        session, opened = self._session, self.reading.opened
        unsaved = self._keeper.listing()
        for path, line in unsaved.items():
            here = bool(opened and opened.draft == path)
            add_entry(menu, session, f"Unsaved: {line}", partial(self._open_draft, path), here)
        if unsaved:
            discarding = menu.addMenu("Discard an Unsaved Lesson")
            for path, line in unsaved.items():
                add_entry(discarding, session, line, partial(self._offer_discard, path, line))
            menu.addSeparator()
        for number, lesson in enumerate(built_in_lessons(), 1):
            here = bool(opened and opened.built_in == lesson)
            start = partial(self.start, lesson.id)
            add_entry(menu, session, f"{number}. {lesson.title}", start, here)

    def choose_file(self) -> None:
        dialog = self._file_dialog("Open a Lesson", self.open_file)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def open_file(self, path: Path) -> None:
        self.reading.stop_waiting()
        self.reading.fetch(path, lambda deck: self.reading.begin(Opened(deck, path=path)))

    def advance(self) -> None:
        self.reading.press(FORWARD)

    def go_back(self) -> None:
        self.reading.press(BACK)

    def reset_page(self) -> None:
        if self.is_open:
            self.reading.stop_waiting()
            self.reading.go_to(self.reading.index)

    def close_lesson(self) -> None:
        if (opened := self.reading.opened) and opened.draft:
            self._notice.say("Your unsaved lesson stays under Lessons, Start a Lesson.")
        self.reading.close()

    def add_page(self) -> None:
        """After the page on screen, or as the first page of a new lesson."""
        scene = snapshot(self._session.scene)
        page = Page(scene, play="none" if scene.step is None else "run")
        if opened := self.reading.opened:
            index = self.reading.index + 1
            self._edit(opened, _own(opened).inserted(index, page), index, scene)
        else:
            self._edit(None, Deck("My lesson", (page,)), 0, scene)

    def edit_page(self) -> None:
        if opened := self.reading.opened:
            self._edit(opened, _own(opened), self.reading.index, snapshot(self._session.scene))

    def save(self) -> None:
        if opened := self.reading.opened:
            dialog = self._file_dialog("Save the Lesson", partial(self._save_to, opened))
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(LESSON[1:])
            words = "".join(c if c.isalnum() else " " for c in opened.deck.title[:60]).split()
            dialog.selectFile(str(opened.path or f"{' '.join(words) or 'Lesson'}{LESSON}"))
            dialog.open()

    def may_close(self) -> bool:
        """False while a lesson is on its way to the disk; the window then closes afterward."""
        saving = self._session.errands.busy("lesson")
        self._quitting = saving or not self._keeper.up_to_date
        if self._quitting and not saving:
            self._keeper.flush(self.window().close)
        return not self._quitting

    def _show_page(self) -> None:
        reading = self.reading
        if reading.opened and reading.stepper:
            self.pane.show_page(reading.opened.deck, reading.index, reading.stepper.revealed)
        self.setVisible(self.is_open)
        self._show_move()

    def _show_move(self) -> None:
        if stepper := self.reading.stepper:
            self.pane.show_move(stepper.forward())

    def _file_dialog(self, title: str, chosen: Callable[[Path], None]) -> QFileDialog:
        dialog = QFileDialog(self.window(), title, filter=f"Lessons (*{LESSON});;All files (*)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: chosen(Path(name)))
        return dialog

    def _edit(self, old: Opened | None, deck: Deck, index: int, on_screen: Scene) -> None:
        from playground.ui.lessons.editor import Editor

        self.reading.stop_waiting()
        self._quitting = False
        draft = (old and old.draft) or drafts.new_path(self._keeper.folder)
        editor = Editor(deck, index, on_screen, self.window())
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.changed.connect(lambda: self._keeper.keep(draft, editor.deck))
        editor.finished.connect(partial(self._edited, editor, old, draft, on_screen))
        editor.open()

    def _edited(
        self, editor: Editor, old: Opened | None, draft: Path, on_screen: Scene, result: int
    ) -> None:
        if result == QDialog.DialogCode.Accepted and not (old and editor.deck == _own(old)):
            self._keeper.keep(draft, editor.deck)
            opened = Opened(editor.deck, path=old.path if old else None, draft=draft)
            self.reading.revise(opened, editor.index, on_screen)
            return
        self._keeper.keep(draft, old.deck if old and old.draft else None)
        if old and result == QDialog.DialogCode.Accepted:
            self.reading.revise(old, editor.index, on_screen)

    def _open_draft(self, path: Path) -> None:
        self.reading.stop_waiting()
        if (opened := self.reading.opened) and opened.draft == path:
            self.reading.begin(opened)
        elif deck := self._keeper.unwritten(path):
            self.reading.begin(Opened(deck, draft=path))
        else:
            claimed = self._keeper.claim(path)
            self.reading.fetch(claimed, lambda d: self.reading.begin(Opened(d, draft=claimed)))

    def _offer_discard(self, path: Path, line: str) -> None:
        question = f"Discard the unsaved lesson {short(line, 80)}? This cannot be undone."
        self._notice.say(question, "Discard", partial(self._discard, path))

    def _discard(self, path: Path) -> None:
        self._keeper.keep(path, None)
        if (opened := self.reading.opened) and opened.draft == path:
            self.reading.close()

    def _save_to(self, opened: Opened, path: Path) -> None:
        if self._session.errands.busy("lesson"):
            self._notice.say("A lesson is still being saved. Try again in a moment.")
            return
        self._notice.say(f"Saving {path.name}…")
        done = partial(self._saved, opened, path)
        self._session.errands.start(
            "lesson", write_deck(opened.deck, path), done, failed=self._save_failed
        )

    def _saved(self, saved: Opened, path: Path, _: None) -> None:
        # The lesson may have been edited while it was written, and its draft is then newer.
        if saved.draft and self._keeper.is_latest(saved.draft, saved.deck):
            self._keeper.keep(saved.draft, None)
        if self.reading.opened is saved:
            self.reading.opened = replace(saved, path=path, draft=None)
        self._notice.say(f"Saved {path.name}.")
        if self._quitting:
            self.window().close()

    def _save_failed(self, error: Exception) -> None:
        self._quitting = False
        self._session.failed.emit(error)

    def _draft_failed(self, error: Exception) -> None:
        cause = (isinstance(error, OSError) and error.strerror) or str(error).rstrip(".")
        text = f"No draft of your lesson could be kept ({cause}). Save the lesson to keep it."
        if self._quitting:
            self._notice.say(text, "Quit anyway", self._quit_anyway)
        else:
            self._notice.say(text)
        self._quitting = False

    def _quit_anyway(self) -> None:
        self._keeper.give_up()
        self.window().close()


def _own(opened: Opened) -> Deck:
    """What an edit starts from: a built-in lesson is copied."""
    if not opened.built_in:
        return opened.deck
    return replace(opened.deck, title=f"{opened.deck.title} (my copy)"[:MAX_TITLE])
