"""Which of a window's work is safe in a file and which is not."""

from pathlib import Path
from weakref import WeakSet

from playground.core.experiment import Experiment
from playground.files.disk import Stamp
from playground.session.document import Document, OpenScene
from playground.session.session import Session


class UnsavedWork:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._with_files: WeakSet[Document] = WeakSet()

    @property
    def scenes(self) -> tuple[OpenScene, ...]:
        """The one on screen first, and then the one that left it last."""
        return tuple(each for each in self._session.open_scenes if each.unsaved)

    def saved(
        self, document: Document, experiment: Experiment, path: Path, stamp: Stamp | None
    ) -> None:
        for other in self._with_files:
            if other.path == path:  # What it had there is gone.
                other.unchanged_at(None).path = None
        self.opened(document, experiment, path, stamp)

    def opened(
        self, document: Document, experiment: Experiment, path: Path, stamp: Stamp | None
    ) -> None:
        document.path, document.stamp = path, stamp
        self._with_files.add(document.unchanged_at(experiment))

    def holds(self, document: Document) -> bool:
        """Whether it is still kept: on screen, in the data menu or in a file."""
        return document.path is not None or self._session.scene_of(document) is not None
