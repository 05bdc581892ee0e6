"""Which work is safe in a file and which is not, through edits, loads and undo."""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet, ref

from playground.core.dataset import Dataset
from playground.core.experiment import Experiment
from playground.session.history import Entry

Stamp = tuple[int, int]  # A file's time of change and its size.


def stamp_of(path: Path) -> Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


@dataclass(eq=False)
class Document:
    """A scene that was loaded, along with every edit made to it since."""

    path: Path | None = None  # The saved file that it belongs to…
    stamp: Stamp | None = None  # …as this window last saw it.
    # The states that need no saving. The points are held weakly, as undo alone decides their life.
    points: ref[Dataset] | None = None
    settings: set[tuple[object, ...]] = field(default_factory=set)

    last_seen: tuple[object, ...] = ()  # Its settings when it left the screen.

    def rest_at(self, experiment: Experiment) -> None:
        self.points, self.settings = ref(experiment.dataset), {_settings(experiment)}

    def has_points(self, dataset: Dataset) -> bool:
        return self.points is not None and self.points() is dataset

    def differs(self, experiment: Experiment) -> bool:
        return not (self.has_points(experiment.dataset) and _settings(experiment) in self.settings)


class Ledger:
    def __init__(self, first: Entry) -> None:
        self._entry = first
        # For each data set, its document at each stage of the history where it was on screen.
        self._known: WeakKeyDictionary[Dataset, dict[int, Document]] = WeakKeyDictionary()
        self._filed: WeakSet[Document] = WeakSet()
        self.current = Document()
        self.current.rest_at(first.experiment)
        self._known[first.experiment.dataset] = {first.stage: self.current}

    @property
    def modified(self) -> bool:
        experiment = self._entry.experiment
        worth_keeping = self.current.path is not None or len(experiment.dataset) > 0
        return worth_keeping and self.current.differs(experiment)

    @property
    def unsaved_shelf(self) -> tuple[Dataset, ...]:
        return tuple(
            dataset
            for dataset in self._entry.shelf
            if dataset.edited
            and len(dataset)
            and not any(document.has_points(dataset) for document in self._documents(dataset))
        )

    def follow(self, entry: Entry) -> None:
        """Call this with the history's current entry whenever that may have changed."""
        before, self._entry = self._entry, entry
        self.current.last_seen = _settings(before.experiment)
        stages = self._known.setdefault(entry.experiment.dataset, {})
        if entry.stage not in stages:
            stages[entry.stage] = self._document_after(before)
        self.current = stages[entry.stage]

    def saved(
        self, document: Document, experiment: Experiment, path: Path, stamp: Stamp | None
    ) -> None:
        for other in self._filed:
            if other.path == path:  # What it had there is gone.
                other.path = other.points = None
        self.opened(document, experiment, path, stamp)

    def opened(
        self, document: Document, experiment: Experiment, path: Path, stamp: Stamp | None
    ) -> None:
        document.path, document.stamp = path, stamp
        document.rest_at(experiment)
        self._filed.add(document)

    def unsaved(self, dataset: Dataset) -> Document:
        """Declare that no file holds a data set that has just arrived, on screen or shelved."""
        stages = self._known.setdefault(dataset, {})
        document = next(iter(stages.values()), None) or stages.setdefault(-1, Document())
        document.points = None
        return document

    def holds(self, document: Document) -> bool:
        """Whether it lives on: on screen, on the shelf or in a file."""
        shelved = any(document in self._documents(dataset) for dataset in self._entry.shelf)
        return shelved or document is self.current or document.path is not None

    def _documents(self, dataset: Dataset) -> list[Document]:
        return list(self._known.get(dataset, {}).values())

    def _document_after(self, before: Entry) -> Document:
        old, new = before.experiment, self._entry.experiment
        if self._entry.stage == before.stage:
            if (old.dataset.name, old.dataset.columns) == (new.dataset.name, new.dataset.columns):
                return self.current
            return Document()
        if new.dataset is old.dataset and new == old.with_space(new.features, new.lift):
            # Choosing other axes of data that belongs to no file is only looking at it.
            if self.current.path is None and not self.current.differs(old):
                self.current.settings.add(_settings(new))
            return self.current
        earlier = self._documents(new.dataset)
        for document in earlier:
            if document.last_seen == _settings(new):  # As after a lesson: back as it was left.
                return document
        if earlier and any(dataset is new.dataset for dataset in before.shelf):
            document = earlier[-1]
            if document.path is None and document.has_points(new.dataset):
                document.settings.add(_settings(new))
            return document
        document = Document()
        unsaved = earlier and not any(other.has_points(new.dataset) for other in earlier)
        if not unsaved:
            document.rest_at(new)
        return document


def _settings(experiment: Experiment) -> tuple[object, ...]:
    return tuple(getattr(experiment, f.name) for f in fields(experiment) if f.name != "dataset")
