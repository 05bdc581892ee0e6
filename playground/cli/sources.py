"""From DATA to an experiment with the chosen label, features and marked rows."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from playground.cli.arguments import HELD_OUT_OPTIONS, TABLE_OPTIONS, flag, given
from playground.cli.held_out import marked_rows, marking_column
from playground.cli.progress import watched
from playground.core.data.columns import Role
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.held_out import HeldOutWhere
from playground.core.data.ranking import starting_features
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.scene import Scene, natural_picture
from playground.files.builtin import BUILT_IN, BuiltIn
from playground.files.disk import stamp_of
from playground.files.names import find_class, find_column
from playground.files.saved import SavedScene, load_file
from playground.files.source_table import SourceTable, settled_choices
from playground.files.suffixes import LESSON, SAVED

if TYPE_CHECKING:
    from playground.files.tables import Choices, Reading


@dataclass(frozen=True)
class Opened:
    scene: Scene
    path: Path | None = None  # None for built-in data.
    notes: tuple[str, ...] = ()
    table: SourceTable | None = None
    saved: tuple[SavedScene, ...] = ()  # The scenes of a saved file, before any option.

    @property
    def is_saved(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == SAVED

    @property
    def selected(self) -> int:
        """The model that the options speak of."""
        return self.scene.view.model_index

    @property
    def model(self) -> Model:
        return self.scene.experiment.models[self.selected]

    def with_experiment(self, experiment: Experiment) -> "Opened":
        return replace(self, scene=replace(self.scene, experiment=experiment))


class NeedsChoice(BadInput):
    """A table that the option `choice` could settle, as could the import preview."""

    def __init__(self, message: str, choice: str, table: SourceTable) -> None:
        super().__init__(message)
        self.choice, self.table = choice, table


def open_source(options: Namespace, to_look_at: bool) -> Opened:
    name, path = options.data.lower(), Path(options.data)
    if name in BUILT_IN:
        return _built_in(BUILT_IN[name], options, to_look_at)
    if not path.exists():
        hint = "" if path.suffix else f" The built-in names are {', '.join(BUILT_IN)}."
        raise BadInput(f"The file {options.data} does not exist.{hint}")
    if path.suffix.lower() == SAVED:
        return _saved(path, options, to_look_at)
    if path.suffix.lower() == LESSON:
        raise BadInput(f"{path.name} is a lesson, which only the window opens: give no command.")
    return _table(path, options, to_look_at)


def _built_in(built_in: BuiltIn, options: Namespace, to_look_at: bool) -> Opened:
    _refuse_table_options(options)
    loaded = built_in.load()
    dataset = _keep_classes(_with_label(loaded, options), options)
    where = marked_rows(options, dataset, dataset.table.names)
    own = built_in.features if to_look_at and dataset.label == loaded.label else ()
    columns = _chosen(dataset, options) or _default_features(dataset, own, where, to_look_at)
    model = built_in.suited(Model()) if to_look_at else Model()
    features = Features(columns, **given(options, "lift", "fill"))
    return Opened(Scene(Experiment(dataset, features, (model,), test_where=where)))


def _saved(path: Path, options: Namespace, to_look_at: bool) -> Opened:
    _refuse_table_options(options)
    file = watched("Reading", load_file(path)).require_whole()
    scene = file.scenes[0].scene
    experiment, view = scene.experiment, scene.view
    if given(options, *HELD_OUT_OPTIONS):
        from playground.files.tables import without_test_file

        dataset = without_test_file(experiment.dataset)
        experiment = replace(experiment, dataset=dataset, test_where=None, test_share=0.0)
    dataset = _keep_classes(_with_label(experiment.dataset, options), options)
    marked = marked_rows(options, dataset, dataset.table.names)
    old, where = experiment.features, marked or experiment.test_where
    same_label = dataset.label == experiment.dataset.label
    if where and where.column == dataset.label:
        raise BadInput(f"{dataset.target.name} marks the held-out rows, so --label cannot be it.")
    own = old.columns if same_label else ()
    columns = _chosen(dataset, options) or (
        own if own and not marked else _default_features(dataset, own, where, to_look_at)
    )
    features = replace(old if same_label else replace(old, lift="none"), columns=columns)
    features = replace(features, **given(options, "lift", "fill"))
    if same_label and dataset.target.kind is experiment.dataset.target.kind:
        experiment = replace(experiment, dataset=dataset)
        experiment = experiment if features == old else experiment.with_features(features)
    else:
        experiment = _with_target(experiment, dataset, features)
    experiment = replace(experiment, test_where=where)
    if experiment.axes != scene.experiment.axes or features != replace(old, fill=features.fill):
        picture, selected = natural_picture(experiment), view.model_index
        view = replace(view, picture=picture, selected=selected, box=(), probe=())
    step = scene.step if experiment == scene.experiment else None
    return Opened(
        Scene(experiment, view, step), path, file.notes, file.scenes[0].table, file.scenes
    )


def _with_target(old: Experiment, dataset: Dataset, features: Features) -> Experiment:
    """Without the settings that spoke of the old target."""
    kind = dataset.target.kind
    models = tuple(
        replace(m if kind is old.dataset.target.kind else m.for_target(kind), class_weight=None)
        for m in old.models
    )
    new = old.with_features(features, dataset)
    starts = (model.start for model in new.models)
    return replace(new, models=tuple(replace(m, start=next(starts)) for m in models))


def _table(path: Path, options: Namespace, to_look_at: bool) -> Opened:
    from playground.files.tables import Choices

    choices = Choices(**given(options, "label", "task", "features", *TABLE_OPTIONS))
    stamp, reading = stamp_of(path), _read(path, choices)
    names = [column.name for column in reading.columns]
    if names and options.test_where and options.label is None:
        reading = _with_label_elsewhere(path, choices, reading, options.test_where)
    if reading.error and (choice := reading.error.choice):
        hint = "--header or --no-header" if choice == "header" else flag(choice)
        message = f"{str(reading.error).removesuffix('.')} ({hint})."
        raise NeedsChoice(message, choice, SourceTable(path.absolute(), stamp, choices))
    dataset = _keep_classes(reading.require(), options)
    where, columns = marked_rows(options, dataset, names), reading.trained
    if options.features is None:
        columns = _default_features(dataset, () if to_look_at else columns, where, to_look_at)
    features = Features(columns, **given(options, "lift", "fill"))
    source = SourceTable(path.absolute(), stamp, settled_choices(choices, reading))
    scene = Scene(Experiment(dataset, features, test_where=where))
    return Opened(scene, path, reading.notes, source)


def _with_label_elsewhere(
    path: Path, choices: "Choices", reading: "Reading", test_where: str
) -> "Reading":
    """The column that marks the held-out rows is no label, though it may look like one."""
    split, _ = marking_column(test_where, [column.name for column in reading.columns])
    if split != reading.label:
        return reading
    # The reader looks for the label among the columns that are not named as features.
    other = _read(path, replace(choices, features=(split, *(choices.features or ()))))
    return other if other.label is None else _read(path, replace(choices, label=other.label))


def _read(path: Path, choices: "Choices") -> "Reading":
    from playground.files.tables import read_table

    return watched("Reading", read_table(path, choices))


def _refuse_table_options(options: Namespace) -> None:
    for name in given(options, *TABLE_OPTIONS):
        if name != "missing" or not (options.test or getattr(options, "rows", None)):
            raise BadInput(f"{flag(name)} is for tables, and {options.data} is not one.")


def _with_label(dataset: Dataset, options: Namespace) -> Dataset:
    names = dataset.table.names
    label = dataset.label if options.label is None else find_column(options.label, names)
    return dataset.with_label(label, options.task and TargetKind(options.task))


def _chosen(dataset: Dataset, options: Namespace) -> tuple[int, ...]:
    return tuple(find_column(name, dataset.table.names) for name in options.features or ())


def _default_features(
    dataset: Dataset, own: tuple[int, ...], where: HeldOutWhere | None, to_look_at: bool
) -> tuple[int, ...]:
    """Those that the data comes with, if any, and never the column that marks held-out rows."""
    training = None
    if where:
        column = dataset.table[where.column]
        own, training = tuple(j for j in own if j != where.column), ~column.rows_with(where.value)
        table = dataset.table.with_column(where.column, replace(column, role=Role.SPLIT))
        dataset = replace(dataset, table=table)
    return own or (starting_features(dataset, training) if to_look_at else dataset.usual_features)


def _keep_classes(dataset: Dataset, options: Namespace) -> Dataset:
    """The other classes are hidden, so that the window can bring them back."""
    if options.classes is not None:
        names = dataset.target.names
        kept = {find_class(name, names) for name in options.classes}
        for label in range(len(names)):
            dataset = dataset.hide_class(label, label not in kept)
    return dataset
