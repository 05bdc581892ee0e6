"""What each command does."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playground.cli.arguments import WINDOW
from playground.cli.settings import Opened, flag, given, open_data
from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.limits import BadInput
from playground.core.models.algorithms import AUTOMATIC
from playground.core.models.options import MODEL_OPTIONS
from playground.core.task import finish
from playground.core.words import counted
from playground.files.disk import same_file
from playground.files.handout import find_names, handed_out, unused_names
from playground.files.names import quoted_list
from playground.files.saved import save_scene, save_scenes
from playground.files.suffixes import EXPORTS, LESSON, PICTURES, SAVED


def window(options: Namespace) -> int:
    chosen = given(options, *vars(options))
    if options.lesson is not None or (options.data or "").lower().endswith(LESSON):
        if len(chosen) > 1:
            what = "--lesson" if options.lesson is not None else options.data
            raise BadInput(f"A lesson brings its own data and settings: give {what} alone.")
        return _open_lesson(*chosen.values())
    opened = None
    if chosen:
        if options.data is None:
            options.data = "two-clouds"
        opened = open_data(options, to_look_at=True)
        _print_notes(opened)

    from playground.ui.app import run

    if not opened:
        return run()
    path = opened.path if opened.is_saved else None
    return run(opened.scene, path, table=opened.table, waiting=opened.saved[1:])


def _open_lesson(name: str) -> int:
    """`name` is a lesson's file, or the id of a built-in one."""
    from playground.files.lessons import built_in_lessons
    from playground.files.lessons.lesson_file import read_lesson

    path = Path(name) if name.lower().endswith(LESSON) else None
    ids = [known.id for known in built_in_lessons()]
    if not path and name not in ids:
        raise BadInput(f"There is no lesson {name}: choose from {', '.join(ids)}.")
    lesson = finish(read_lesson(path)) if path else name

    from playground.ui.app import run

    return run(path=path, lesson=lesson)


def lessons(options: Namespace) -> int:
    from playground.files.lessons import built_in_lessons

    found = built_in_lessons()
    width = max(len(lesson.id) for lesson in found)
    for lesson in found:
        print(f"{lesson.id:{width}}  {lesson.title}")
    return 0


def fit(options: Namespace) -> int:
    from playground.cli import printing, results

    result = results.fit(open_data(options, to_look_at=False))
    print(printing.as_json(result) if options.json else printing.fit_text(result))
    return 0


def sweep(options: Namespace) -> int:
    from playground.cli import printing, results

    for name in given(options, "C", "alpha"):
        raise BadInput(f"A sweep tries many values: give --values instead of {flag(name)}.")
    for name, value in given(options, "solver", "rate", "max_steps").items():
        if value != AUTOMATIC:
            raise BadInput(f"{flag(name)} does not apply to a sweep, which finds each optimum.")
    result = results.sweep(open_data(options, to_look_at=False), options.values)
    print(printing.as_json(result) if options.json else printing.sweep_text(result))
    return 0


def export(options: Namespace) -> int:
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
    opened = open_data(options, to_look_at=kind in PICTURES)
    keep = find_names(options.keep or (), opened.scene.experiment.dataset)
    sources = [opened.path, *(saved.table.path for saved in opened.saved if saved.table)]
    onto_input = any(source and same_file(target, source) for source in sources)
    if onto_input and not (opened.is_saved and kind == SAVED):
        raise BadInput(f"{target} is the input: export to another file.")

    if kind in PICTURES:
        from playground.ui.export import export_picture

        export_picture(opened.scene, target)
    elif kind == ".py":
        from playground.files.scripts.script import write_script

        finish(write_script(opened.scene, target))
    elif kind == ".csv":
        _export_points(opened, target, options, keep)
    elif onto_input:
        _update_saved(opened, target)
    else:
        _hand_out(opened, target, keep)
    _print_notes(opened)
    return 0


def _hand_out(opened: Opened, target: Path, keep: set[str]) -> None:
    experiment = opened.scene.experiment
    finish(save_scene(replace(opened.scene, experiment=handed_out(experiment, keep)), target))
    _print_left_out(experiment, keep)
    if others := opened.saved[1:]:
        print(f"Left out the {counted(len(others), 'other data set')} of the input.")


def _update_saved(opened: Opened, target: Path) -> None:
    """A saved file that is exported onto itself is no hand-out, and loses nothing."""
    before, *others = opened.saved
    if _hand_set_weights(opened.scene.experiment) < _hand_set_weights(before.scene.experiment):
        others.insert(0, before)
        print("The scene with your own line waits in the data menu when you open the file.")
    finish(save_scenes([replace(before, scene=opened.scene), *others], target))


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
    chosen = Experiment(dataset, Features(features))
    finish(write_csv(handed_out(chosen, keep).dataset, target))
    _print_left_out(chosen, keep)
    if unused := given(options, "lift", "test_share", "seed", *MODEL_OPTIONS):
        print(f"A CSV file holds the points, and nothing of {', '.join(map(flag, unused))}.")


def _print_left_out(experiment: Experiment, keep: set[str]) -> None:
    if names := unused_names(experiment, keep):
        print(f"Left out {quoted_list(names)}. --keep adds columns and classes by name.")


def _print_notes(opened: Opened) -> None:
    for note in opened.notes:
        print(note)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    WINDOW: window,
    "fit": fit,
    "sweep": sweep,
    "export": export,
    "lessons": lessons,
}
