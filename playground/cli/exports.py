"""What `export` writes, and what it says was left out."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from playground.cli.arguments import HELD_OUT_OPTIONS, flag, given
from playground.cli.progress import watched
from playground.cli.settings import open_data
from playground.cli.sources import Opened
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.options import MODEL_OPTIONS
from playground.core.words import counted
from playground.files.disk import same_file
from playground.files.handout import find_names, handed_out, handed_out_view, unused_names
from playground.files.names import quoted_list
from playground.files.saved import save_scene, save_scenes
from playground.files.suffixes import EXPORTS, PICTURES, SAVED
from playground.session.picture_parts import NEEDS_THE_MODEL, PICTURES_OF_POINTS


def export(options: Namespace) -> Opened:
    target: Path = options.output
    kind = target.suffix.lower()
    if kind not in (*EXPORTS, SAVED):
        raise BadInput(f"Cannot export to {target.name}: end it in {', '.join(EXPORTS)}, {SAVED}.")
    if not target.parent.is_dir():
        raise BadInput(f"The folder {target.parent} does not exist.")
    if options.view and kind not in (*PICTURES, SAVED):
        raise BadInput(f"--view does not apply to a {kind} file.")
    if options.keep and kind not in (".csv", SAVED):
        raise BadInput(f"--keep does not apply to a {kind} file.")
    without = frozenset(options.without or ())
    if without and kind not in PICTURES:
        raise BadInput(f"--without does not apply to a {kind} file.")
    if "model" in without and options.view not in (None, *PICTURES_OF_POINTS):
        raise BadInput(NEEDS_THE_MODEL)
    opened = open_data(options, to_look_at=kind in PICTURES)
    keep = find_names(options.keep or (), opened.scene.experiment.dataset)
    sources = [
        opened.path,
        options.test,
        *(saved.table.path for saved in opened.saved if saved.table),
    ]
    onto_input = any(source and same_file(target, source) for source in sources)
    if onto_input and not (opened.is_saved and kind == SAVED):
        raise BadInput(f"{target} is the input: export to another file.")

    if kind in PICTURES:
        from playground.ui.export import export_picture

        export_picture(opened.scene, target, partial(watched, "Drawing"), without)
    elif kind == ".py":
        from playground.files.scripts.script import write_script

        watched("Writing", write_script(opened.scene, target))
    elif kind == ".csv":
        _export_points(opened, target, options, keep)
    elif onto_input:
        _update_saved(opened, target, options)
    else:
        _hand_out(opened, target, keep)
    return opened


def _hand_out(opened: Opened, target: Path, keep: set[str]) -> None:
    experiment = opened.scene.experiment
    part = handed_out(experiment, keep)
    view = handed_out_view(opened.scene.view, experiment, part)
    watched("Writing", save_scene(replace(opened.scene, experiment=part, view=view), target))
    _print_left_out(experiment, keep)
    if others := opened.saved[1:]:
        print(f"Left out the {counted(len(others), 'other data set')} of the input.")


def _update_saved(opened: Opened, target: Path, options: Namespace) -> None:
    """A saved file that is exported onto itself is no hand-out, and loses nothing."""
    from playground.files.tables import split_by_file

    before, *others = opened.saved
    if _hand_set_weights(opened.scene.experiment) < _hand_set_weights(before.scene.experiment):
        others.insert(0, before)
        print("The scene with your own line waits in the data menu when you open the file.")
    elif split_by_file(before.scene.experiment.dataset) and given(options, *HELD_OUT_OPTIONS):
        others.insert(0, before)
        print("The scene with the earlier test rows waits in the data menu when you open the file.")
    watched("Writing", save_scenes([replace(before, scene=opened.scene), *others], target))


def _hand_set_weights(experiment: Experiment) -> int:
    lines = (experiment.line, *(model.start for model in experiment.models))
    return sum(isinstance(line, tuple) for line in lines)


def _export_points(opened: Opened, target: Path, options: Namespace, keep: set[str]) -> None:
    """Only --features and --classes narrow a CSV file: it has no settings that could."""
    from playground.files.csv_export import write_csv

    experiment = opened.scene.experiment
    dataset = experiment.dataset
    if options.classes is None:
        for label in range(len(dataset.target.classes)):
            dataset = dataset.hide_class(label, False)
    features = experiment.features.columns if options.features else dataset.usual_features
    chosen = Experiment(dataset, Features(features), test_where=experiment.test_where)
    watched("Writing", write_csv(handed_out(chosen, keep).dataset, target))
    _print_left_out(chosen, keep)
    settings = "lift", "fill", "test_share", "test_where", "seed", "threshold"
    if unused := given(options, *settings, *MODEL_OPTIONS):
        print(f"A CSV file holds the points, and nothing of {', '.join(map(flag, unused))}.")


def _print_left_out(experiment: Experiment, keep: set[str]) -> None:
    if names := unused_names(experiment, keep):
        print(f"Left out {quoted_list(names)}. --keep adds columns and classes by name.")
