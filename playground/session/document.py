"""What a scene belongs to through all its edits, and which scenes wait in the data menu."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from weakref import ref

from playground.core.data.dataset import FROM_PYTHON, MY_POINTS
from playground.core.experiment import Experiment
from playground.core.scene import Scene
from playground.files.disk import Stamp
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable

_SETTINGS = tuple(each.name for each in fields(Experiment) if each.name != "dataset")
# Choosing other axes of data that belongs to no saved file is only looking at it.
_AXES = ("features",)


class _Baseline:
    """An experiment that needs no saving. Undo alone decides how long its points live."""

    def __init__(self, experiment: Experiment) -> None:
        dataset = experiment.dataset
        self._table, self._target = ref(dataset.table), (dataset.label, dataset.target.classes)
        self._settings: dict[str, Any] = {name: getattr(experiment, name) for name in _SETTINGS}

    def changes(self, experiment: Experiment) -> set[str]:
        dataset = experiment.dataset
        names = {name for name, old in self._settings.items() if getattr(experiment, name) != old}
        same_target = self._target == (dataset.label, dataset.target.classes)
        return names if same_target and self._table() is dataset.table else names | {"dataset"}


@dataclass(eq=False)
class Document:
    """A scene that was loaded, along with every edit made to it since."""

    title: str = ""  # For the data menu, where the data set's name would not tell it apart.
    table: SourceTable | None = None  # The file that its points were imported from.
    path: Path | None = None  # The saved file that it belongs to…
    stamp: Stamp | None = None  # …as this window last saw it.
    same_file: tuple["Document", ...] = ()  # The other scenes that this file holds.
    _baseline: _Baseline | None = field(default=None, init=False)

    def unchanged_at(self, experiment: Experiment | None) -> "Document":
        """Declare the state that needs no saving, or that there is none."""
        self._baseline = _Baseline(experiment) if experiment else None
        return self

    def changes(self, experiment: Experiment) -> set[str]:
        """The fields of `experiment` that only this program's memory holds."""
        if not self._baseline:
            return {"dataset"}
        return self._baseline.changes(experiment).difference(() if self.path else _AXES)


@dataclass(frozen=True)
class OpenScene:
    """On screen, or waiting in the data menu."""

    scene: Scene
    document: Document

    @property
    def unsaved(self) -> bool:
        experiment = self.scene.experiment
        worth_keeping = self.document.path is not None or len(experiment.dataset) > 0
        return worth_keeping and bool(self.document.changes(experiment))

    @property
    def is_own(self) -> bool:
        """Whether the points are the user's: placed, edited, imported or from a saved file."""
        dataset, document = self.scene.experiment.dataset, self.document
        return (
            dataset.edited
            or dataset.name in (MY_POINTS, FROM_PYTHON)
            or bool(document.path or document.table)
        )

    @property
    def is_untouched_start(self) -> bool:
        dataset, document = self.scene.experiment.dataset, self.document
        touched = dataset.edited or self.unsaved or document.path or document.table
        return dataset.name == MY_POINTS and not touched


def unsaved_scenes(scenes: Sequence[SavedScene]) -> list[OpenScene]:
    return [OpenScene(saved.scene, Document(table=saved.table)) for saved in scenes]


def waiting_after(
    waiting: Sequence[OpenScene], outgoing: OpenScene, incoming: OpenScene
) -> tuple[OpenScene, ...]:
    """The scenes that wait once `incoming` has taken the place of `outgoing` on screen."""
    if outgoing.is_own or _would_lose_changes(outgoing, incoming):
        waiting = [*waiting, outgoing]
    waiting = [other for other in waiting if not _replaces(incoming, other)]
    # The starting points, if never touched, give way to the user's own of that name.
    named = [s for s in (incoming, *waiting) if s.scene.experiment.dataset.name == MY_POINTS]
    if all(other.is_untouched_start for other in named):
        return tuple(waiting)
    return tuple(other for other in waiting if not other.is_untouched_start)


def _would_lose_changes(outgoing: OpenScene, incoming: OpenScene) -> bool:
    """Models that come along to the next data set are not lost."""
    old, new = outgoing.scene.experiment, incoming.scene.experiment
    changes = outgoing.document.changes(old) if outgoing.unsaved else ()
    return any(getattr(old, name) != getattr(new, name) for name in changes)


def _replaces(incoming: OpenScene, other: OpenScene) -> bool:
    """It is the same scene, or an unchanged one from the file that has just been opened again."""
    new, old = incoming.document, other.document
    same_origin = new.path == old.path if new.path else not old.path and new.table == old.table
    return new is old or (bool(new.path or new.table) and same_origin and not other.unsaved)
