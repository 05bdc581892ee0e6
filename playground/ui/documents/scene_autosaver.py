"""Keeps a window's unsaved scenes in its autosave file, soon after each edit."""

from pathlib import Path

from playground.core.limits import CannotWrite
from playground.core.task import Task
from playground.files.atomic import cause
from playground.files.autosave import AutosaveFolder
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable
from playground.session.autosaver import Autosaver
from playground.session.document import OpenScene
from playground.session.session import Session
from playground.ui.documents.autosave_file import AutosaveFile
from playground.ui.documents.unsaved_work import UnsavedWork

_DELAY_MS = 300
# With more values than this, a change of view or step alone is not worth writing them all again.
_SMALL = 20_000


class SceneAutosaver(Autosaver):
    def __init__(self, session: Session, work: UnsavedWork, folder: AutosaveFolder) -> None:
        super().__init__(session, folder, "autosave", _DELAY_MS)
        self._work = work
        self.file = AutosaveFile(folder.new_path())
        self._relied_on: list[SourceTable] = []  # Tables whose points the file does not hold.

    def states(self) -> dict[Path, object]:
        scenes = [each.scene for each in self._work.scenes]
        small = (
            sum(
                len(scene.experiment.dataset) * len(scene.experiment.dataset.table.columns)
                for scene in scenes
            )
            <= _SMALL
        )
        return {self.file.path: [scene if small else scene.experiment for scene in scenes] or None}

    def write(self, path: Path) -> Task[None]:
        scenes = [_to_save(each) for each in self._work.scenes]
        self._relied_on = [each.table for each in scenes if each.table and each.points_in_table]
        return self.file.write(scenes)

    def explained(self, error: Exception) -> Exception:
        if not isinstance(error, OSError):
            return error
        return CannotWrite(
            f"Autosave cannot write in {self.folder.path}: {cause(error)}. "
            "Save your work with File > Save."
        )

    def flush(self) -> bool:
        if not all(table.is_unchanged() for table in self._relied_on):
            self.mark_outdated(self.file.path)
        return super().flush()

    def shut_down(self) -> bool:
        safe = super().shut_down()
        self.file.release()
        return safe


def _to_save(unsaved: OpenScene) -> SavedScene:
    """Of an import whose points were not edited, the settings are all that needs keeping."""
    table, edited = unsaved.document.table, unsaved.scene.experiment.dataset.edited
    return SavedScene(unsaved.scene, table, bool(table and not edited and table.is_unchanged()))
