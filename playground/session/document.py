"""What a scene belongs to through all its edits, and which scenes wait in the data menu."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any
from weakref import ref

from playground.core.data.dataset import FROM_PYTHON, MY_POINTS, Dataset
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.scene import Scene
from playground.files.disk import Stamp
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable

_SETTINGS = tuple(each.name for each in fields(Experiment) if each.name != "dataset")


class _Baseline:
    """An experiment that needs no saving. Undo alone decides how long its points live."""

    def __init__(self, experiment: Experiment) -> None:
        dataset = experiment.dataset
        self._table, self._rows = ref(dataset.table), (dataset.name, len(dataset))
        self._label, self._classes = (dataset.label, dataset.target.kind), dataset.target.classes
        self._settings: dict[str, Any] = {name: getattr(experiment, name) for name in _SETTINGS}

    def changes(self, experiment: Experiment) -> set[str]:
        dataset = experiment.dataset
        names = {name for name, old in self._settings.items() if getattr(experiment, name) != old}
        same = self._table() is dataset.table and self._has_same_target(dataset)
        return names if same else names | {"dataset"}

    def work(self, experiment: Experiment) -> set[str]:
        """The changes that are more than choosing other features or another label."""
        names = self.changes(experiment) - {"features"}
        if "dataset" not in names or not self._is_only_relabeled(experiment.dataset):
            return names
        # What spoke of the old label went with it, and the models had to serve the new one.
        followed = {
            name
            for name in ("line", "test_where", "thresholds")
            if getattr(experiment, name) == getattr(Experiment, name)
        }
        if set(experiment.models) <= self._models_for(experiment.dataset.target.kind):
            followed.add("models")
        return names - followed - {"dataset"}

    def _has_same_target(self, dataset: Dataset) -> bool:
        target = dataset.target
        return (dataset.label, target.kind) == self._label and target.classes == self._classes

    def _is_only_relabeled(self, dataset: Dataset) -> bool:
        target = dataset.target
        if dataset.edited or (dataset.name, len(dataset)) != self._rows:
            return False
        if (dataset.label, target.kind) == self._label:
            return target.classes == self._classes
        in_order = dataset.styles == tuple(range(len(dataset.styles)))
        return in_order and not dataset.hidden and all(target.counts)

    def _models_for(self, kind: TargetKind) -> set[Model]:
        """What the models become on the way to this kind of target, by way of any other."""
        return {
            replace(model, class_weight=None).for_target(between).for_target(kind)
            for model in self._settings["models"]
            for between in TargetKind
        }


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
        # Only a saved file would be any different for the way that its table is looked at.
        return self._baseline.changes(experiment) if self.path else self._baseline.work(experiment)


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
