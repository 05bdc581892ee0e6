"""From DATA and the options to a Scene."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playground.cli.arguments import TABLE_OPTIONS
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features
from playground.core.data.ranking import starting_features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.model import Model
from playground.core.models.options import MODEL_OPTIONS, with_options
from playground.core.scene import Scene, View, natural_picture, pictures_for
from playground.core.task import finish
from playground.files.builtin import BUILT_IN, BuiltIn
from playground.files.disk import stamp_of
from playground.files.names import find_class, find_column, with_class_names
from playground.files.saved import SavedScene, load_file
from playground.files.source_table import SourceTable, settled_choices
from playground.files.suffixes import LESSON, SAVED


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


def open_data(options: Namespace, to_look_at: bool) -> Opened:
    """Data `to_look_at` starts as the window would show it: on two features."""
    name, path = options.data.lower(), Path(options.data)
    if name in BUILT_IN:
        opened = _built_in(BUILT_IN[name], options, to_look_at)
    elif not path.exists():
        hint = "" if path.suffix else f" The built-in names are {', '.join(BUILT_IN)}."
        raise BadInput(f"The file {options.data} does not exist.{hint}")
    elif path.suffix.lower() == SAVED:
        opened = _saved(path, options)
    elif path.suffix.lower() == LESSON:
        raise BadInput(f"{path.name} is a lesson, which only the window opens: give no command.")
    else:
        opened = _table(path, options, to_look_at)

    before = opened.scene.experiment
    settings = with_class_names(given(options, *MODEL_OPTIONS), before.dataset.target.names)
    after = before.with_model(
        opened.selected, with_options(opened.model, settings, flag, before.dataset.target.kind)
    )
    after = replace(after, **given(options, "seed", "test_share"))
    view = opened.scene.view if opened.is_saved else View(natural_picture(after))
    if picture := getattr(options, "view", None):
        if picture not in pictures_for(after):
            raise BadInput(f"--view {picture} needs two features, or more without a lift.")
        view = replace(view, picture=picture)
    step = opened.scene.step if after == before else None
    return replace(opened, scene=Scene(after, view, step))


def given(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _built_in(built_in: BuiltIn, options: Namespace, to_look_at: bool) -> Opened:
    _refuse_table_options(options, *TABLE_OPTIONS)
    dataset = _keep_classes(built_in.load(), options)
    every = dataset.usual_features
    if options.label and find_column(options.label, dataset.table.names) in every:
        raise BadInput(f"The label of {built_in.id} is always its {built_in.label}.")
    features = _features(dataset, options) or (built_in.features if to_look_at else every)
    model = Model(standardize=built_in.standardize and to_look_at)
    return Opened(Scene(Experiment(dataset, Features(features, options.lift or "none"), (model,))))


def _saved(path: Path, options: Namespace) -> Opened:
    _refuse_table_options(options, "label", *TABLE_OPTIONS)
    file = finish(load_file(path)).require_whole()
    scene = file.scenes[0].scene
    experiment, view = scene.experiment, scene.view
    experiment = replace(experiment, dataset=_keep_classes(experiment.dataset, options))
    columns = _features(experiment.dataset, options) or experiment.features.columns
    features = Features(columns, options.lift or experiment.features.lift)
    if features != experiment.features:
        experiment = experiment.with_features(features)
        picture, selected = natural_picture(experiment), view.model_index
        view = replace(view, picture=picture, selected=selected, box=(), probe=())
    step = scene.step if experiment == scene.experiment else None
    return Opened(
        Scene(experiment, view, step), path, file.notes, file.scenes[0].table, file.scenes
    )


def _table(path: Path, options: Namespace, to_look_at: bool) -> Opened:
    from playground.files.tables import Choices, read_table

    choices = Choices(**given(options, "label", "features", *TABLE_OPTIONS))
    stamp = stamp_of(path)
    table = finish(read_table(path, choices))
    if table.error and (choice := table.error.choice):
        hint = "--header or --no-header" if choice == "header" else flag(choice)
        raise BadInput(f"{str(table.error).removesuffix('.')} ({hint}).")
    dataset = _keep_classes(table.require(), options)
    features = table.trained
    if to_look_at and options.features is None:
        features = starting_features(dataset)
    scene = Scene(Experiment(dataset, Features(features, options.lift or "none")))
    source = SourceTable(path.absolute(), stamp, settled_choices(choices, table))
    return Opened(scene, path, table.notes, source)


def _refuse_table_options(options: Namespace, *names: str) -> None:
    for name in given(options, *names):
        raise BadInput(f"{flag(name)} is for tables, and {options.data} is not one.")


def _features(dataset: Dataset, options: Namespace) -> tuple[int, ...]:
    return tuple(find_column(name, dataset.table.names) for name in options.features or ())


def _keep_classes(dataset: Dataset, options: Namespace) -> Dataset:
    """The other classes are hidden, so that the window can bring them back."""
    if options.classes is not None:
        names = dataset.target.names
        kept = {find_class(name, names) for name in options.classes}
        for label in range(len(names)):
            dataset = dataset.hide_class(label, label not in kept)
    return dataset
