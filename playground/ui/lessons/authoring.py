"""Making a lesson: adding and editing pages, keeping drafts, and saving."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from playground.core.scene import Scene
from playground.files.autosave import drafts_folder
from playground.files.lessons.lesson import MAX_TITLE, Lesson, Page, as_page_scene, new_id
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles
from playground.ui.canvas.tools import Tools
from playground.ui.lessons.draft_autosaver import DraftAutosaver, recover_draft
from playground.ui.lessons.lesson_on_disk import LessonOnDisk
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.lesson_saver import LessonSaver
from playground.ui.lessons.open_lesson import OpenLesson

if TYPE_CHECKING:
    from playground.ui.lessons.editor import LessonEditor


@dataclass(frozen=True)
class _Edit:
    """The editor that is open, and what it began with."""

    editor: LessonEditor
    start: OpenLesson  # Without a page that is being added. It names the draft to write.
    on_screen: Scene
    sent: Lesson | None  # What had been sent to the lesson's file by then.


class Authoring:
    def __init__(
        self,
        pane: QWidget,
        session: Session,
        tools: Tools,
        notice: Notice,
        player: LessonPlayer,
        settings: QSettings,
    ) -> None:
        self._pane, self._session, self._notice, self._player = pane, session, notice, player
        self._tools = tools
        self._edit: _Edit | None = None
        self._drafts = DraftAutosaver(session, drafts_folder(Path(settings.fileName())))
        self._saver = LessonSaver(pane, session, RecentFiles(settings), self._front)
        self._saver.saved.connect(self._saved)
        self._saver.told.connect(self._tell)
        self._saver.failed.connect(self._not_saved)

    @property
    def opened(self) -> OpenLesson | None:
        """The open lesson, unless it is a students' copy, which is neither edited nor saved."""
        opened = self._player.opened
        return None if opened and opened.lesson.for_students else opened

    @property
    def may_add_page(self) -> bool:
        return self.opened is self._player.opened

    @property
    def is_under_way(self) -> bool:
        """Whether the open lesson was changed or saved here. Ctrl+S then means the lesson."""
        return bool(self.opened and (self.opened.draft or self.opened.on_disk.sent))

    def add_page(self) -> None:
        """After the page on screen, or as the first page of a new lesson."""
        if not self.may_add_page:
            return
        scene, tool = self._page_scene(), self._tools.tool
        play = "none" if scene.step is None else "run"
        page = Page(scene, play=play, tool="" if tool == "pointer" else tool)
        if opened := self.opened:
            start, index = _editable(opened), self._player.index + 1
            page = replace(page, keep=opened.lesson.pages[index - 1].keep_for(scene))
            self._open_editor(start, start.lesson.inserted(index, page), index, scene)
        else:
            lesson = Lesson("My lesson", (page,))
            self._open_editor(OpenLesson(lesson), lesson, 0, scene)

    def edit_page(self) -> None:
        if self.opened:
            start, scene = _editable(self.opened), self._page_scene()
            self._open_editor(start, start.lesson, self._player.index, scene)

    def save(self) -> None:
        if self.opened:
            self._saver.save(self.opened)

    def save_as(self) -> None:
        if self.opened:
            self._saver.save_as(self.opened)

    def save_for_students(self) -> None:
        if self.opened:
            self._saver.save_for_students(self.opened)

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
        if not self._saver.finish_now():
            return False
        if self._drafts.may_close():
            return True
        text = "Your lesson is not saved, and no draft of it can be kept. Save the lesson first."
        self._notice.say(text, "Quit anyway", self._quit_anyway)
        return False

    def shut_down(self) -> None:
        self._saver.finish_now()
        self._drafts.shut_down()

    def _front(self) -> QWidget:
        return self._edit.editor if self._edit else self._pane.window()

    def _page_scene(self) -> Scene:
        """A step that playback is only passing through was not chosen."""
        scene = as_page_scene(self._session.scene)
        return replace(scene, step=None) if self._session.playback.playing else scene

    def _open_editor(self, start: OpenLesson, lesson: Lesson, index: int, on_screen: Scene) -> None:
        from playground.ui.lessons.editor import LessonEditor

        self._player.cancel_pending()
        session, draft = self._session, start.draft or self._drafts.folder.new_path()
        if not lesson.has_exercises:  # Its id may be its title, which other lessons have too.
            lesson = replace(lesson, id=new_id())
        editor = LessonEditor(lesson, index, on_screen, lambda: session.frame, self._pane.window())
        edit = self._edit = _Edit(
            editor, replace(start, draft=draft), on_screen, start.on_disk.sent
        )
        self._drafts.files[draft] = start.on_disk
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        session.framed.connect(editor.follow_frame)
        editor.changed.connect(lambda: self._drafts.keep(draft, editor.lesson))
        editor.save_wanted.connect(
            lambda: self._saver.save(replace(edit.start, lesson=editor.lesson))
        )
        editor.finished.connect(partial(self._edited, edit))
        editor.open()

    def _edited(self, edit: _Edit, result: int) -> None:
        """Cancel goes back to the last save, if there was one in the editor."""
        self._edit = None
        editor, old, file, draft = edit.editor, self.opened, edit.start.on_disk, edit.start.draft
        assert draft
        self._session.framed.disconnect(editor.follow_frame)
        done = result == QDialog.DialogCode.Accepted
        saved = None if file.sent is edit.sent else file.sent
        lesson = editor.lesson if done else saved
        if lesson and (saved or not old or lesson != edit.start.lesson):
            unsaved = lesson != file.lesson
            self._drafts.keep(draft, lesson if unsaved else None)
            opened = OpenLesson(lesson, None, file.path, draft if unsaved else None, file)
            index = next((k for k, p in enumerate(lesson.pages) if p.id == editor.page.id), 0)
            self._player.revise(opened, index, edit.on_screen)
            return
        self._drafts.keep(draft, old.lesson if old and old.draft else None)
        if old and done:
            self._player.revise(old, editor.index, edit.on_screen)

    def _open_draft(self, path: Path) -> None:
        self._player.cancel_pending()
        if (opened := self._player.opened) and opened.draft == path:
            self._player.begin(opened)
        elif lesson := self._drafts.unwritten().get(path):
            self._begin_draft(path, (lesson, self._drafts.files.get(path, LessonOnDisk())))
        else:
            taken = self._drafts.take_over(path)
            self._player.fetch(recover_draft(taken), partial(self._begin_draft, taken))

    def _begin_draft(self, draft: Path, found: tuple[Lesson, LessonOnDisk]) -> None:
        lesson, file = found
        self._player.begin(OpenLesson(lesson, None, file.path, draft, file))

    def _offer_discard(self, path: Path, line: str) -> None:
        question = f"Discard the unsaved lesson {short(line, 80)}? This cannot be undone."
        self._notice.say(question, "Discard", partial(self._discard, path))

    def _discard(self, path: Path) -> None:
        self._drafts.keep(path, None)
        if (opened := self._player.opened) and opened.draft == path:
            self._player.close()

    def _saved(self, source: OpenLesson) -> None:
        """The lesson may have been edited while it was written, and its draft is then newer."""
        file, opened = source.on_disk, self._player.opened
        assert file.lesson
        if source.draft and self._drafts.is_latest(source.draft, source.lesson):
            self._drafts.keep(source.draft, None)
        if self._edit and self._edit.start.on_disk is file:
            self._edit.editor.lesson = replace(self._edit.editor.lesson, id=file.lesson.id)
        if opened and opened.on_disk is file:
            lesson = replace(opened.lesson, id=file.lesson.id)
            draft = None if lesson == file.lesson else opened.draft
            self._player.mark_saved(replace(opened, lesson=lesson, path=file.path, draft=draft))

    def _tell(self, text: str, offer: LessonOnDisk | None) -> None:
        if self._edit:
            self._edit.editor.say(text)
        if offer:
            self._notice.say(text, "Save the Students’ Copy…", partial(self._take_offer, offer))
        else:
            self._notice.say(text)

    def _take_offer(self, file: LessonOnDisk) -> None:
        """The lesson that the message spoke of may have been edited, or closed, since."""
        assert file.lesson
        still_open = self.opened if self.opened and self.opened.on_disk is file else None
        self._saver.save_for_students(still_open or OpenLesson(file.lesson, on_disk=file))

    def _not_saved(self, error: Exception) -> None:
        if self._edit:
            self._edit.editor.say(str(error), refused=True)
        self._session.report(error)

    def _quit_anyway(self) -> None:
        self._drafts.give_up()
        self._pane.window().close()


def _editable(opened: OpenLesson) -> OpenLesson:
    """What an edit starts from: a built-in lesson is copied."""
    if not opened.built_in:
        return opened
    title = f"{opened.lesson.title} (my copy)"[:MAX_TITLE]
    return OpenLesson(replace(opened.lesson, title=title, id=new_id()))
