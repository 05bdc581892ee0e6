"""Which file the work on screen belongs to: the title, saving, and closing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.atomic import write_failure
from playground.files.autosave import scenes_folder
from playground.files.disk import Stamp, stamp_of
from playground.files.file_names import file_named
from playground.files.saved import SavedScene, save_scenes
from playground.files.suffixes import SAVED
from playground.session.document import Document, unsaved_scenes
from playground.session.session import Session
from playground.session.text import code
from playground.session.text.formatting import short
from playground.ui.base.controls import title_text
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.dialogs.opening import Opening
from playground.ui.dialogs.progress_queue import ProgressQueue
from playground.ui.documents.held_out_file import HeldOutFile
from playground.ui.documents.opener import Opener
from playground.ui.documents.recovery import Recovery
from playground.ui.documents.scene_autosaver import SceneAutosaver
from playground.ui.documents.unsaved_work import UnsavedWork


class Documents(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        opening: Opening,
        notice: Notice,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._notice = window, session, notice
        self._recent = RecentFiles(settings)
        self._work = UnsavedWork(session)
        self._closed = self._save_failed = False
        self.opener = Opener(window, session, opening, notice, self._recent)
        self.opener.loaded.connect(self._belongs_to)
        self.held_out_file = HeldOutFile(window, session, opening, notice, self._recent)
        self.saving = ProgressQueue(window, session.jobs, "save")
        folder = scenes_folder(Path(settings.fileName()))
        self.autosaver = SceneAutosaver(session, self._work, folder)
        self.recovery = Recovery(window, session, notice, self._work, opening, folder)
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def path(self) -> Path | None:
        """The saved file that the scene on screen belongs to."""
        return self._session.document.path

    def adopt(self, path: Path, others: Sequence[SavedScene] = ()) -> None:
        """The scene on screen came from this saved file, which holds the `others` as well."""
        path, history, waiting = resolved(path), self._session.history, unsaved_scenes(others)
        history.amend(replace(history.current, waiting=tuple(reversed(waiting))))
        self._session.document.same_file = tuple(each.document for each in waiting)
        self._belongs_to(path, stamp_of(path))

    def save(self) -> None:
        document = self._session.document
        if document.path is None:
            self.save_as()
        elif self.saving.busy or stamp_of(document.path) in (document.stamp, None):
            self.save_to(document.path)
        else:
            from playground.ui.dialogs.file_dialogs import confirm

            question = f"{document.path.name} was changed outside this window. Replace it?"
            confirm(self._window, question, "Replace", partial(self.save_to, document.path))

    def save_as(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write

        name = self._session.experiment.dataset.name
        suggestion = self.path or file_named(name, SAVED, self._recent.folder())
        kinds = {SAVED: "Linear Playground file"}
        ask_to_write(self._window, "Save As", kinds, suggestion, self.save_to)

    def save_to(self, path: Path) -> None:
        """Save under exactly this name, replacing any file there."""
        session = self._session
        path, scene, document = resolved(path), session.scene, session.document
        others = map(session.scene_of, document.same_file if path == document.path else ())
        self.saving.add(
            _stored([scene, *filter(None, others)], path),
            partial(self._saved, document, scene, path),
            partial(self._not_saved, path),
            f"Saving {path.name}…",
        )

    def may_close(self) -> bool:
        """Write what is pending. If that fails the window should stay, and the notice says why."""
        if self._closed:
            return True
        self._save_failed = False
        self.saving.finish_now()
        if self._save_failed:
            return False
        if self.autosaver.may_close():
            return True
        text = "Your work is not saved, and autosave cannot keep it. Use File > Save As."
        self._notice.say(text, "Quit anyway", self._quit_anyway)
        return False

    def shut_down(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            self.opener.stop()
            self.saving.finish_now()
        finally:
            self.recovery.shut_down(self.autosaver.shut_down())

    def _refresh(self) -> None:
        dataset = self._session.experiment.dataset
        name = short(self.path.name if self.path else dataset.name, 80)
        self._window.setWindowTitle(f"{title_text(name)}[*] — Linear Playground")
        self._window.setWindowModified(self._session.on_screen.unsaved)
        self.autosaver.notice_change()

    def _belongs_to(self, path: Path, stamp: Stamp | None) -> None:
        self._work.opened(self._session.document, self._session.scene.experiment, path, stamp)
        self._recent.add(path)
        self._refresh()

    def _saved(self, document: Document, scene: Scene, path: Path, stamp: Stamp | None) -> None:
        if path != document.path:
            document.same_file = ()
        self._work.saved(document, scene.experiment, path, stamp)
        self._recent.add(path)
        self._refresh()
        self._notice.say(f"Saved {path.name}.{code.left_out([scene.experiment])}")

    def _not_saved(self, path: Path, error: Exception) -> None:
        self._save_failed = True
        self._session.report(write_failure(path, error))

    def _quit_anyway(self) -> None:
        self.autosaver.give_up()
        self._window.close()


def _stored(scenes: Sequence[Scene], path: Path) -> Task[Stamp | None]:
    yield from save_scenes([SavedScene(scene) for scene in scenes], path)
    return stamp_of(path)
