"""Making a lesson: adding and editing pages, keeping drafts, and saving."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from playground.core.data.dataset import Dataset
from playground.core.scene import Scene
from playground.files.atomic import write_failure
from playground.files.autosave import drafts_folder
from playground.files.handout import unused_names
from playground.files.lessons.lesson import MAX_TITLE, Lesson, Page, as_page_scene, new_id
from playground.files.lessons.lesson_file import read_draft, write_lesson
from playground.files.names import quoted_list
from playground.files.suffixes import LESSON
from playground.session.background.file_queue import FileQueue
from playground.session.session import Session
from playground.session.text import code
from playground.session.text.formatting import short
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.lessons.draft_autosaver import DraftAutosaver
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import OpenLesson

if TYPE_CHECKING:
    from playground.ui.lessons.editor import LessonEditor


class Authoring:
    def __init__(
        self,
        pane: QWidget,
        session: Session,
        notice: Notice,
        player: LessonPlayer,
        settings: QSettings,
    ) -> None:
        self._pane, self._session, self._notice, self._player = pane, session, notice, player
        self._recent = RecentFiles(settings)
        self._drafts = DraftAutosaver(session, drafts_folder(Path(settings.fileName())))
        self._saving = FileQueue(pane, session.jobs, "save_lesson")
        self._save_failed = False

    def add_page(self) -> None:
        """After the page on screen, or as the first page of a new lesson."""
        scene = as_page_scene(self._session.scene)
        page = Page(scene, play="none" if scene.step is None else "run")
        if opened := self._player.opened:
            index = self._player.index + 1
            page = replace(page, keep=opened.lesson.pages[index - 1].keep_for(scene))
            self._edit(opened, _editable(opened).inserted(index, page), index, scene)
        else:
            self._edit(None, Lesson("My lesson", (page,)), 0, scene)

    def edit_page(self) -> None:
        if opened := self._player.opened:
            self._edit(
                opened, _editable(opened), self._player.index, as_page_scene(self._session.scene)
            )

    def save(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write, file_named

        if opened := self._player.opened:
            suggestion = opened.path or file_named(
                opened.lesson.title, LESSON, self._recent.folder()
            )
            chosen = partial(self._save_to, opened)
            ask_to_write(
                self._pane.window(), "Save the Lesson", {LESSON: "Lesson"}, suggestion, chosen
            )

    def list_drafts(self, menu: QMenu) -> None:
        session, opened = self._session, self._player.opened
        unsaved = self._drafts.listing()
        for path, line in unsaved.items():
            here = bool(opened and opened.draft == path)
            add_entry(menu, session, f"Unsaved: {line}", partial(self._open_draft, path), here)
        if unsaved:
            discarding = menu.addMenu("Discard an Unsaved Lesson")
            for path, line in unsaved.items():
                add_entry(discarding, session, line, partial(self._offer_discard, path, line))
            menu.addSeparator()

    def may_close(self) -> bool:
        """Write what is pending. If that fails the window should stay, and the notice says why."""
        self._save_failed = False
        self._saving.finish_now()
        if self._save_failed:
            return False
        if self._drafts.may_close():
            return True
        text = "Your lesson is not saved, and no draft of it can be kept. Save the lesson first."
        self._notice.say(text, "Quit anyway", self._quit_anyway)
        return False

    def shut_down(self) -> None:
        self._saving.finish_now()
        self._drafts.shut_down()

    def _edit(self, old: OpenLesson | None, lesson: Lesson, index: int, on_screen: Scene) -> None:
        from playground.ui.lessons.editor import LessonEditor

        self._player.cancel_pending()
        draft = (old and old.draft) or self._drafts.folder.new_path()
        editor = LessonEditor(lesson, index, on_screen, self._pane.window())
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.changed.connect(lambda: self._drafts.keep(draft, editor.lesson))
        editor.finished.connect(partial(self._edited, editor, old, draft, on_screen))
        editor.open()

    def _edited(
        self,
        editor: LessonEditor,
        old: OpenLesson | None,
        draft: Path,
        on_screen: Scene,
        result: int,
    ) -> None:
        if result == QDialog.DialogCode.Accepted and not (old and editor.lesson == _editable(old)):
            self._drafts.keep(draft, editor.lesson)
            opened = OpenLesson(editor.lesson, path=old.path if old else None, draft=draft)
            self._player.revise(opened, editor.index, on_screen)
            return
        self._drafts.keep(draft, old.lesson if old and old.draft else None)
        if old and result == QDialog.DialogCode.Accepted:
            self._player.revise(old, editor.index, on_screen)

    def _open_draft(self, path: Path) -> None:
        self._player.cancel_pending()
        if (opened := self._player.opened) and opened.draft == path:
            self._player.begin(opened)
        elif lesson := self._drafts.unwritten().get(path):
            self._player.begin(OpenLesson(lesson, draft=path))
        else:
            taken = self._drafts.take_over(path)
            self._player.fetch(
                read_draft(taken),
                lambda lesson: self._player.begin(OpenLesson(lesson, draft=taken)),
            )

    def _offer_discard(self, path: Path, line: str) -> None:
        question = f"Discard the unsaved lesson {short(line, 80)}? This cannot be undone."
        self._notice.say(question, "Discard", partial(self._discard, path))

    def _discard(self, path: Path) -> None:
        self._drafts.keep(path, None)
        if (opened := self._player.opened) and opened.draft == path:
            self._player.close()

    def _save_to(self, opened: OpenLesson, path: Path) -> None:
        self._notice.say(f"Saving {path.name}…")
        done, failed = partial(self._saved, opened, path), partial(self._not_saved, path)
        self._saving.add(write_lesson(opened.lesson, path), done, failed)

    def _saved(self, saved: OpenLesson, path: Path, _: None) -> None:
        # The lesson may have been edited while it was written, and its draft is then newer.
        if saved.draft and self._drafts.is_latest(saved.draft, saved.lesson):
            self._drafts.keep(saved.draft, None)
        if self._player.opened is saved:
            self._player.mark_saved(path)
        self._recent.add(resolved(path))
        self._notice.say(f"Saved {path.name}.{_contents(saved.lesson)}")

    def _not_saved(self, path: Path, error: Exception) -> None:
        self._save_failed = True
        self._session.report(write_failure(path, error))

    def _quit_anyway(self) -> None:
        self._drafts.give_up()
        self._pane.window().close()


def _contents(lesson: Lesson) -> str:
    """What the file holds beyond what its pages use, and what none of its pages holds."""
    used: set[str] = set()
    added: list[str] = []
    unused: list[str] = []
    for page in lesson.pages:
        experiment = page.scene.experiment
        dataset, names = experiment.dataset, unused_names(experiment)
        used |= {*dataset.table.names, *dataset.target.names}.difference(names)
        added += [name for name in names if name in page.keep]
        unused += names
        # A page that predicts another column has the rows of the classes that this one hides.
        others = (other.scene.experiment.dataset for other in lesson.pages)
        if any(_is_relabeled(dataset, other) for other in others):
            used |= set(dataset.target.names)
    also = [name for name in dict.fromkeys(added) if name not in used]
    left_out = [name for name in dict.fromkeys(unused) if name not in used and name not in also]
    parts = (("It also holds", also), ("It leaves out", left_out))
    text = "".join(f" {lead} {quoted_list(names, 4)}." for lead, names in parts if names)
    return text + code.left_out(page.scene.experiment for page in lesson.pages)


def _is_relabeled(one: Dataset, other: Dataset) -> bool:
    same_table = (one.name, one.table.names) == (other.name, other.table.names)
    return same_table and (one.label, one.target.kind) != (other.label, other.target.kind)


def _editable(opened: OpenLesson) -> Lesson:
    """What an edit starts from: a built-in lesson is copied."""
    if not opened.built_in:
        return opened.lesson
    return replace(opened.lesson, title=f"{opened.lesson.title} (my copy)"[:MAX_TITLE], id=new_id())
